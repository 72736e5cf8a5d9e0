"""Characters: pregens, a party, and blank sheets."""

from .kind import CharactersKind

__all__ = ["CharactersKind"]
