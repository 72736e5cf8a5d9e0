"""What there is to choose from under the rules in force."""

from .kind import CatalogKind

__all__ = ["CatalogKind"]
