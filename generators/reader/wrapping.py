"""Which lines without a roll belong to the entry above them, and which a page break left there."""

import re

from .draft import Draft, Report, TextLine, quote
from .headers import dice_in_title, strip_emphasis
from .side_by_side import ListItem

_PAGE_NUMBER = r"(?:page|p\.|pg\.?)?[-– ]*\d{1,4}(?: (?:of|/) \d{1,4})?[-– ]*"
_SENTENCE_ENDS = ".!?:"


class WrappedText:
    def __init__(self, lines: list[TextLine], markdown: bool, report: Report) -> None:
        self.lines = lines
        self.markdown = markdown
        self.report = report
        self.width = max((len(text.rstrip()) for _, text in lines), default=0)

    def is_full_width(self, index: int) -> bool:
        """Return whether a line is long enough to have been wrapped."""
        text = self.lines[index][1]
        return len(text.rstrip()) >= max(20, min(self.width, 100) * 0.6)

    def ends_mid_sentence(self, index: int) -> bool:
        return (
            self.is_full_width(index) and self.lines[index][1].rstrip(" \"'”’)*")[-1:] not in _SENTENCE_ENDS
        )

    def add_wrapped_lines(self, item: ListItem, start: int, end: int, draft: Draft) -> None:
        """Give an entry the lines up to the next one, without what a page break put among them."""
        inner = [index for index in range(start + 1, end) if self.lines[index][1].strip()]
        if not inner:
            return
        headings = {
            " ".join(text.lower().split())
            for text in (draft.preamble.title, f"{draft.roll_header} {' '.join(draft.columns)}")
        }
        lacks_text = not item.parts[0].strip()
        candidates = inner[1:] if lacks_text else inner
        pages = {index for index in candidates if self.is_page_number(index, index - 1 == start)}
        before = start
        for index in inner:
            number, text = self.lines[index]
            line = " ".join(strip_emphasis(text).lower().split())
            wraps = before == index - 1 and self.is_full_width(before)
            running_head = (
                (index - 1 in pages or index + 1 in pages or text[0] == "\f")
                and not text.lstrip()[0].islower()
                and len(line) < 50
                and line[-1:] not in _SENTENCE_ENDS
                and not (wraps and self.ends_mid_sentence(before))
            )
            repeated = re.sub(r"\W*\bcont(?:inued|\.|’d|'d)\W*$", "", line[:100]) in headings | {""}
            if not lacks_text and (index in pages or running_head or repeated):
                self.report.add_note(
                    number, f"{quote(text)} is read as a page number or header, and left out."
                )
                continue
            if not (lacks_text or wraps or text[0].isspace() or text[0].islower()):
                self.report.add_note(
                    number, f"{quote(text)} has no roll, so it is read as part of the entry above."
                )
            item.parts.append(text)
            before = index
            lacks_text = False

    def is_page_number(self, index: int, after_entry: bool) -> bool:
        text = self.lines[index][1].strip().lower()
        if self.markdown or len(text) > 20 or not re.fullmatch(_PAGE_NUMBER, text):
            return False
        return not (
            after_entry
            and text.isdigit()
            and re.search(r"\b(?:page|of|to|by)\s*$", self.lines[index - 1][1][-12:])
        )

    def finish_last_item(self, item: ListItem, start: int, limit: int) -> int:
        """Give the last entry the lines that are plainly its own. Return the index of the line after."""
        end = start + 1
        for index in range(start + 1, limit):
            number, text = self.lines[index]
            if not text.strip():
                continue
            adjacent = index == end
            lacks_text = len(item.parts) == 1 and not item.parts[0].strip()
            titles_next_list = limit < len(self.lines) and index >= limit - 2
            if not lacks_text and not (text[0] in " \t" and (adjacent or self.markdown)):
                if not adjacent or (titles_next_list and dice_in_title(text)):
                    break
                word_would_fit = (
                    len(self.lines[index - 1][1].rstrip()) + 1 + len(text.split()[0]) <= self.width
                )
                wrapped = self.ends_mid_sentence(index - 1) or (
                    self.width >= 30 and not word_would_fit and text.rstrip()[-1] in ".!?"
                )
                if self.is_page_number(index, False) or not (
                    text[0].islower() or (wrapped and not titles_next_list)
                ):
                    if not titles_next_list:
                        self.report.add_note(number, f"{quote(text)} has no roll, so it is left out.")
                    break
                if not text[0].islower() and not text[0].isdigit() and text.rstrip()[-1] not in ".!?":
                    self.report.add_note(number, f"{quote(text)} is read as the rest of the entry above.")
            item.parts.append(text)
            end = index + 1
        return end
