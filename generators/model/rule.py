"""The base of all that is read from a rules file."""

from msgspec import Struct


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A key that is left at its default is not saved, so a new key changes no older file."""
