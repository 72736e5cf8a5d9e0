"""Variants, modules and homebrew folders, merged and validated."""

from .book import Book
from .loading import DEFAULT_VARIANT, Rules, load_rules

__all__ = ["DEFAULT_VARIANT", "Book", "Rules", "load_rules"]
