"""How a screen speaks of parts that are known by ids, in a document with no numbered entries."""

from msgspec import Struct


class NamedPart(Struct, frozen=True, omit_defaults=True):
    """A part that has none of these, such as `n3.secret`, is told by what stands before its last dot."""

    label: str = ""
    noun: str = ""  # Of a whole thing: "person".
    within: str = ""  # The part whose lock covers it, if not the one before its last dot.
    home: str = ""  # A larger part, with which it is rolled anew.
    fields: tuple[str, ...] = ()  # The keys of all that can be typed over, printed or empty.
    shown_by: tuple[str, ...] = ()  # The starts of keys that belong to it, though printed elsewhere.
