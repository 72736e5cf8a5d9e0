"""Which lines without a roll belong to the entry above them, and which a page break left there."""

import re

from .draft import Draft, Line, Report, quoted
from .headers import plain, title_dice
from .side_by_side import Item

_PAGE = r"(?:page|p\.|pg\.?)?[-– ]*\d{1,4}(?: (?:of|/) \d{1,4})?[-– ]*"
_ENDS = ".!?:"


class Wrapping:
    def __init__(self, lines: list[Line], markdown: bool, report: Report) -> None:
        self.lines, self.markdown, self.report = lines, markdown, report
        self.width = max((len(text.rstrip()) for _, text in lines), default=0)

    def is_full(self, at: int) -> bool:
        """Whether a line is long enough to have been wrapped."""
        text = self.lines[at][1]
        return len(text.rstrip()) >= max(20, min(self.width, 100) * 0.6)

    def breaks_off(self, at: int) -> bool:
        return self.is_full(at) and self.lines[at][1].rstrip(" \"'”’)*")[-1:] not in _ENDS

    def fill(self, item: Item, start: int, end: int, draft: Draft) -> None:
        """Give an entry the lines up to the next one, without what a page break put among them."""
        inner = [at for at in range(start + 1, end) if self.lines[at][1].strip()]
        if not inner:
            return
        heads = {
            " ".join(text.lower().split())
            for text in (draft.lead.title, f"{draft.key} {' '.join(draft.columns)}")
        }
        wordless = not item.parts[0].strip()
        pages = {at for at in inner[wordless:] if self.is_page_number(at, at - 1 == start)}
        before = start
        for at in inner:
            number, text = self.lines[at]
            line = " ".join(plain(text).lower().split())
            wraps = before == at - 1 and self.is_full(before)
            running_head = (
                (at - 1 in pages or at + 1 in pages or text[0] == "\f")
                and not text.lstrip()[0].islower()
                and len(line) < 50
                and line[-1:] not in _ENDS
                and not (wraps and self.breaks_off(before))
            )
            repeated = re.sub(r"\W*\bcont(?:inued|\.|’d|'d)\W*$", "", line[:100]) in heads | {""}
            if not wordless and (at in pages or running_head or repeated):
                self.report.note(number, f"{quoted(text)} is read as a page number or header, and left out.")
                continue
            if not (wordless or wraps or text[0].isspace() or text[0].islower()):
                self.report.note(
                    number, f"{quoted(text)} has no roll, so it is read as part of the entry above."
                )
            item.parts.append(text)
            before, wordless = at, False

    def is_page_number(self, at: int, after_entry: bool) -> bool:
        text = self.lines[at][1].strip().lower()
        if self.markdown or len(text) > 20 or not re.fullmatch(_PAGE, text):
            return False
        return not (
            after_entry
            and text.isdigit()
            and re.search(r"\b(?:page|of|to|by)\s*$", self.lines[at - 1][1][-12:])
        )

    def finish(self, item: Item, start: int, limit: int) -> int:
        """Give the last entry the lines that are plainly its own. Returns the index of the line after."""
        end = start + 1
        for at in range(start + 1, limit):
            number, text = self.lines[at]
            if not text.strip():
                continue
            adjacent, wordless = at == end, len(item.parts) == 1 and not item.parts[0].strip()
            heads_next = limit < len(self.lines) and at >= limit - 2
            if not wordless and not (text[0] in " \t" and (adjacent or self.markdown)):
                if not adjacent or (heads_next and title_dice(text)):
                    break
                room = len(self.lines[at - 1][1].rstrip()) + 1 + len(text.split()[0]) <= self.width
                wrapped = self.breaks_off(at - 1) or (
                    self.width >= 30 and not room and text.rstrip()[-1] in ".!?"
                )
                if self.is_page_number(at, False) or not (text[0].islower() or (wrapped and not heads_next)):
                    if not heads_next:
                        self.report.note(number, f"{quoted(text)} has no roll, so it is left out.")
                    break
                if not text[0].islower() and not text[0].isdigit() and text.rstrip()[-1] not in ".!?":
                    self.report.note(number, f"{quoted(text)} is read as the rest of the entry above.")
            item.parts.append(text)
            end = at + 1
        return end
