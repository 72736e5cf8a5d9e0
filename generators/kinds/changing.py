"""How a kind's entries are numbered, rerolled, locked, edited and dropped. The defaults suit any list."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from ..editing.edit import Edit
from ..editing.fields import set_field, split_path
from ..editing.typed import FindRules, with_terms
from ..errors import HackpressError, OptionError, mention, warn
from ..model.document import Document
from ..model.entry import SeededEntry
from ..names import NO_MATCH, Named, exact_matches
from ..rolling.parts import Part, find_part, is_locked
from ..rules import Rules
from ..words import join_words, range_text, slug
from .named_parts import NamedPart
from .options import Option

D = TypeVar("D", bound=Document)


class ChangeableKind(Generic[D]):
    document_type: type[D]
    entries_key: ClassVar[str] = ""  # The field that holds the entries, if it is not named as the kind is.
    entry_label: ClassVar[str] = "an entry"
    parts: ClassVar[tuple[str, ...]] = ()  # What `reroll` and --lock take.
    part_within: ClassVar[Mapping[str, str]] = {}  # A lock on the larger part covers the smaller.
    document_parts: ClassVar[tuple[str, ...]] = ()  # Those of the `parts` that belong to no one entry.
    document_keys: ClassVar[tuple[str, ...]] = ()  # What --set takes with no index, of the document itself.
    reroll_options: ClassVar[tuple[Option, ...]] = ()
    takes_gifts: ClassVar[bool] = True  # Whether the app offers to give an entry things.
    can_drop: ClassVar[bool] = True
    can_rearrange: ClassVar[bool] = True  # Whether entries can be moved and copied.

    @property
    def name(self) -> str:
        return self.document_type.KIND

    # Entries and their numbers

    def entries(self, document: D) -> Sequence[Any]:
        entries: Sequence[Any] = getattr(document, self.entries_key or self.name, ())
        return entries

    def with_entries(self, document: D, entries: Iterable[Any]) -> D:
        return replace(document, **{self.entries_key or self.name: tuple(entries)})

    def numbers(self, document: D) -> list[int]:
        """Return the number that is printed on each entry, and that --index means."""
        return document.entry_numbers(len(self.entries(document)))

    def places(self, document: D, indexes: Iterable[int]) -> list[int]:
        """Return where the entries with these numbers stand, from 0. No index means all."""
        numbers = self.numbers(document)
        if not numbers:
            raise HackpressError("The file has no entries to change.", hint="Name one that holds a roll.")
        places = {number: place for place, number in enumerate(numbers)}
        indexes = list(indexes)
        for index in indexes:
            if type(index) is not int or index not in places:
                raise _no_such_index(index, numbers)
        return sorted({places[index] for index in indexes}) or list(range(len(numbers)))

    def change_entries(self, document: D, indexes: Iterable[int], change: Callable[[Any], Any]) -> D:
        entries = list(self.entries(document))
        for place in self.places(document, indexes):
            entries[place] = change(entries[place])
        return self.with_entries(document, entries)

    def without(self, document: D, places: Iterable[int]) -> D:
        """Return the document without some entries. The rest keep their numbers."""
        gone, numbers = set(places), self.numbers(document)
        dropped = sorted({*document.dropped_numbers, *(numbers[place] for place in gone)})
        kept = (entry for place, entry in enumerate(self.entries(document)) if place not in gone)
        return replace(self.with_entries(document, kept), dropped_numbers=tuple(dropped))

    def reordered(self, document: D, order: Sequence[int]) -> D:
        """Return the document with the entries from these places, in this order."""
        entries = self.entries(document)
        return self.with_entries(document, (entries[place] for place in order))

    def excerpt(self, document: D, indexes: Sequence[int]) -> D:
        """Return the document with only these entries, to be printed."""
        return self.without(
            document, set(range(len(self.entries(document)))) - set(self.places(document, indexes))
        )

    def drop(self, document: D, rules: Rules, places: Sequence[int]) -> D:
        """Return the document without the entries that the GM threw out."""
        return self.without(document, places)

    # Parts

    def part_members(self, entry: Any) -> Mapping[str, Sequence[Named[str]]]:
        """Return, for each part that is a list, the members that can be rerolled or locked alone."""
        return {}

    def named_parts(self, document: D) -> Mapping[str, NamedPart]:
        """Return the parts that are known by ids, for a screen to name and offer."""
        return {}

    def find_part(self, entry: Any, text: str) -> Part:
        return find_part(self.entry_label, text, self.parts, self.part_members(entry))

    def document_part(self, text: str) -> str:
        found = exact_matches(text, [Named(part, part) for part in self.document_parts])
        return found[0].value if found else ""

    def is_document_part_locked(self, document: D, part: str) -> bool:
        """Return whether one of the `document_parts` is locked, and say so if it is."""
        if part in document.locked_parts:
            note_locked(f"'{part}' is locked")
        return part in document.locked_parts

    def reroll(self, document: D, rules: Rules, part: str, indexes: Sequence[int], **options: Any) -> D:
        """Return the document with one of its `parts` rolled anew. `options` are the `reroll_options`."""
        raise OptionError(f"There is nothing to reroll: this file holds {self.name}.")

    def reroll_entries(
        self, document: D, indexes: Sequence[int], text: str, reroll: Callable[[Any, Part], Any]
    ) -> D:
        """Call `reroll` on each chosen entry that has the part, unless that is locked."""
        entries, numbers, locked = list(self.entries(document)), self.numbers(document), []
        for place, part in self._parts_by_place(document, indexes, text).items():
            if is_locked(entries[place].locked_parts, part, self.part_within):
                locked.append(str(numbers[place]))
            else:
                entries[place] = reroll(entries[place], part)
        if locked:
            listed = join_words(locked) if len(locked) <= 10 else f"{', '.join(locked[:10])} and others"
            note_locked(f"'{text}' is locked in number {listed}")
        return self.with_entries(document, entries)

    def _parts_by_place(self, document: D, indexes: Sequence[int], text: str) -> dict[int, Part]:
        """Of several entries, only those that have a named spell or item count. One of them must."""
        entries, parts, misses = self.entries(document), {}, []
        for place in self.places(document, indexes):
            try:
                parts[place] = self.find_part(entries[place], text)
            except OptionError as error:
                if error.details[0].code != NO_MATCH:
                    raise
                misses.append(error)
        if not parts:
            raise misses[0]
        return parts

    # Editing

    def edit_entry(self, document: D, rules: Rules, entry: Any, edit: Edit) -> Any:
        """Return one entry with the edit's fields set, and whatever else the kind lets be done to it."""
        edit.refuse(self.entry_label, "give", "learn", "remove")
        for key, value in edit.set:
            entry = set_field(entry, split_path(key), value)[0]
        return entry

    def edit(self, document: D, rules: Rules, indexes: Sequence[int], edit: Edit) -> D:
        if not self.parts:
            raise OptionError(f"There is nothing to edit: this file holds {self.name}.")
        sets = []
        for key, value in edit.set:
            if not indexes and slug(split_path(key)[0]) in self.document_keys:
                document = set_field(document, split_path(key), value)[0]
            else:
                sets.append((key, value))
        for_entries = Edit(remove=edit.remove, give=edit.give, learn=edit.learn, set=tuple(sets))
        if for_entries != Edit():
            document = self.change_entries(
                document, indexes, lambda each: self.edit_entry(document, rules, each, for_entries)
            )
        for text in edit.unlock:
            document = self._unlock(document, indexes, text)
        for text in edit.lock:
            document = self._lock(document, indexes, text)
        return self.completed(document, lambda: rules)

    def _lock(self, document: D, indexes: Sequence[int], text: str) -> D:
        if whole := self.document_part(text):
            return replace(document, locked_parts=tuple(dict.fromkeys((*document.locked_parts, whole))))
        entries = list(self.entries(document))
        for place, part in self._parts_by_place(document, indexes, text).items():
            locks = dict.fromkeys((*entries[place].locked_parts, str(part)))
            entries[place] = replace(entries[place], locked_parts=tuple(locks))
        return self.with_entries(document, entries)

    def _unlock(self, document: D, indexes: Sequence[int], text: str) -> D:
        """`all` frees everything, and a list such as `gear` frees its members too."""
        whole = self.document_part(text)
        if whole or (slug(text) == "all" and not indexes):
            document = replace(
                document,
                locked_parts=tuple(each for each in document.locked_parts if whole and each != whole),
            )
        if whole:
            return document
        entries = list(self.entries(document))
        # A lock may outlive its member, which is then known only by the lock's own words.
        stale = {
            place: text for place in self.places(document, indexes) if text in entries[place].locked_parts
        }
        named = stale or {
            place: str(part) for place, part in self._parts_by_place(document, indexes, text).items()
        }
        for place, name in named.items():
            locks = entries[place].locked_parts
            kept = tuple(each for each in locks if name not in ("all", each, each.partition(".")[0]))
            if is_locked(kept, Part(*name.split(".", 1)), self.part_within):
                warn(
                    f"'{text}' stays locked, within a larger part.", hint=f"The locks are: {', '.join(kept)}."
                )
            entries[place] = replace(entries[place], locked_parts=kept)
        return self.with_entries(document, entries)

    def completed(self, document: D, find_rules: FindRules) -> D:
        """Return the document with what follows from text that was typed, in the file or in an edit."""
        entries = self.entries(document)
        if not entries or not isinstance(entries[0], SeededEntry):
            return document
        key = self.entries_key or self.name
        frame = with_terms(replace(document, **{key: ()}), find_rules)
        return replace(frame, **{key: tuple(with_terms(entry, find_rules) for entry in entries)})


def note_locked(what: str) -> None:
    """Say that a lock keeps something from being rerolled. `what` is such as "Room 3 is locked"."""
    warn(f"{what}, and stays.", hint=f"`edit` with {mention('unlock')} frees it.")


def _no_such_index(index: object, numbers: Sequence[int]) -> OptionError:
    option, highest = mention("index"), max(numbers)
    if len(numbers) == highest or type(index) is not int or not 1 <= index <= highest:
        return OptionError(f"{option} must be a whole number from 1 to {highest:,}, not {index!r}.")
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    there = ", ".join(range_text(low, high) for low, high in runs[:40])
    return OptionError(
        f"{option} {index}: there is no number {index} any more.", hint=f"Choose from: {there}."
    )
