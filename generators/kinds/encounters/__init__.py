"""Encounters, as a list or as a deck of cards."""

from .kind import EncountersKind

__all__ = ["EncountersKind"]
