"""Variants, modules and homebrew folders, merged and validated."""

from ..model.saved_rules import SavedRules
from .layers import DEFAULT_VARIANT
from .loading import Rules, load_rules

__all__ = ["DEFAULT_VARIANT", "Rules", "SavedRules", "load_rules"]
