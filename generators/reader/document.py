"""Splitting Markdown and plain text into headings, grids and the runs of text between them."""

import re

from ..errors import Problem
from .blocks import split_into_grids
from .cells import check_size
from .draft import CellRow, Draft, Preamble, Report, TextLine, quote
from .grids import drafts_in_grid
from .headers import dice_in_title, is_roll_header, is_weight_header, strip_emphasis
from .lists import drafts_in_column, drafts_in_text
from .obsidian import convert_obsidian_markup
from .pipes import is_rule, split_cells
from .preamble import extend_preamble
from .programs import drafts_from_program, keep_names_apart
from .roll20 import split_off_roll20
from .rolls import is_roll
from .single_entries import one_entry_list, single_entry_drafts

_IN_A_FENCE = Problem("it is in a code block.", "To roll on it, take it out of the block.")
_PROGRAM_FENCES = ("", "perchance", "ipt")
_TEXT_FENCES = ("", "text", "txt", "plain", "plaintext", "md", "markdown", "tsv")


def drafts_in_document(text: str, markdown: bool, report: Report) -> list[Draft]:
    text, imported = split_off_roll20(text, report)
    document = _read_document(text, markdown, report)
    if document.drafts or document.grids or imported:
        single = [draft for run in document.runs for draft in one_entry_list(*run, report)]
        drafts = (
            sorted([*document.drafts, *single], key=lambda draft: draft.line) if single else document.drafts
        )
    else:
        drafts = single_entry_drafts(document.runs, markdown)
    if "[[" in text or "`dice" in text:
        convert_obsidian_markup(drafts, report.file)
    return [*drafts, *imported]


def grids_in_document(text: str, report: Report) -> list[list[CellRow]]:
    """Return the rows of each grid, whether or not it is a roll table."""
    return _read_document(text, True, Report(report.file)).grids


def _read_document(text: str, markdown: bool, report: Report) -> "_DocumentReader":
    if markdown and ("<!--" in text or "%%" in text):
        text = _strip_comments(text)
    lines = text.replace("│", "|").split("\n")
    document = _DocumentReader(markdown, report)
    start = _read_front_matter(lines, document)
    document.read([(number, _strip_blockquote(line)) for number, line in enumerate(lines[start:], start + 1)])
    return document


def _strip_comments(text: str) -> str:
    """Return the text without HTML and Obsidian comments. Lines keep their numbers."""
    for opening, closing in (("<!--", "-->"), ("%%", "%%")):
        kept = []
        offset = 0
        while (start := text.find(opening, offset)) >= 0:
            end = text.find(closing, start + 2)
            if end < 0:
                break
            end += len(closing)
            line_breaks = text.count("\n", start, end)
            # A %% in the middle of a line that closes on another is more likely two stray signs.
            if opening == "%%" and line_breaks and text[start - 1 : start].strip():
                kept.append(text[offset : start + 2])
                offset = start + 2
            else:
                kept += [text[offset:start], "\n" * line_breaks]
                offset = end
        text = "".join([*kept, text[offset:]])
    return text


def _read_front_matter(lines: list[str], document: "_DocumentReader") -> int:
    """Give the document the title and dice of any front matter. Return the index of the line after it."""
    if lines[0].strip() != "---" or len(lines) < 3 or not re.match(r"[^\W\d][\w -]*:", lines[1]):
        return 0
    end = next((index for index in range(1, len(lines)) if lines[index].strip() in ("---", "...")), -1)
    for line in lines[1 : max(end, 0)]:
        key, _, value = line.partition(":")
        if key.lower() == "title":
            document.preamble = document.preamble._replace(title=value.strip(" \"'"))
        elif key.lower() in ("dice", "die", "roll"):
            document.preamble = document.preamble._replace(prose=(value,))
    return end + 1


def _strip_blockquote(line: str) -> str:
    if (line.lstrip().startswith(">") and not line.lstrip("> =")[:1].isdigit()) or line.startswith("> "):
        return re.sub(r"^\s*(?:> ?)+", "", line)
    return line


class _DocumentReader:
    def __init__(self, markdown: bool, report: Report) -> None:
        self.markdown = markdown
        self.report = report
        self.drafts: list[Draft] = []
        self.grids: list[list[CellRow]] = []
        self.preamble = Preamble()
        self.run: list[TextLine] = []  # The text since the last heading or grid.
        self.runs: list[tuple[Preamble, list[TextLine]]] = []  # Those that hold no list.
        self.follows_draft = False  # Whether the last grid or list was a draft, which a block id may name.

    def read(self, lines: list[TextLine]) -> None:
        index = 0
        while index < len(lines):
            number, text = lines[index]
            line = text.strip()
            below = lines[index + 1][1].strip() if index + 1 < len(lines) else ""
            end = index + 1
            if line.startswith(("```", "~~~")) and not line[3:].strip("`~").count("`"):
                end = self.read_fence(lines, index)
            elif (title := self.heading_title(line, below)) is not None:
                self.flush_text()
                self.preamble = Preamble(title)
            elif line.startswith("^") and re.fullmatch(r"\^[\w-]+", line):
                self.flush_text()
                if self.follows_draft and not self.drafts[-1].block_id:
                    self.drafts[-1].block_id = line[1:]
            elif "|" in line and self.starts_pipe_table(line, below):
                end = self.read_pipe_table(lines, index)
            elif "\t" in line or "  " in line:
                end = self.read_aligned_table(lines, index)
            else:
                end = index
            if end == index:  # No heading or grid starts here.
                end += 1
                if line[:6].lower() == "<table":
                    self.report.add_skipped(
                        number, "", "it is HTML.", "Copy it from a browser and paste that instead."
                    )
                self.run.append((number, "" if len(line) > 2 and is_rule(line) else text))
            index = end
        self.flush_text()

    def heading_title(self, line: str, below: str) -> str | None:
        """Return the title in a heading or callout, or None if the line is neither."""
        if line.startswith("#") and line.lstrip("#")[:1] in (" ", "\t", ""):
            if ("|" in line and self.starts_pipe_table(line, below)) or ("\t" in line and line[1] == "\t"):
                return None
            return strip_emphasis(line.strip("# \t"))
        if line.startswith("[!"):
            return strip_emphasis(line.partition("]")[2].lstrip("+- ")) or None
        underlined = len(below) > 2 and not (below.strip("=") and below.strip("-"))
        alone = not self.run or not self.run[-1][1].strip()
        if underlined and alone and line[:1].isalpha() and "|" not in line and not is_roll_header(line):
            return strip_emphasis(line)
        return None

    def read_fence(self, lines: list[TextLine], index: int) -> int:
        """Read the code block that opens at `index`. Return the index of the line after it."""
        opening = lines[index][1].strip()
        mark = opening[: len(opening) - len(opening.lstrip(opening[0]))]
        end = next(
            (end for end in range(index + 1, len(lines)) if lines[end][1].strip().startswith(mark)),
            len(lines),
        )
        inside = [line for line in lines[index + 1 : end] if not line[1].lstrip().startswith(("```", "~~~"))]
        self.flush_text(before_grid=True)
        language = opening[len(mark) :].strip().lower()
        source = "\n".join(text for _, text in inside)
        first_line = lines[index][0] + 1
        if language in _PROGRAM_FENCES and (drafts := drafts_from_program(source, self.report, first_line)):
            keep_names_apart(drafts, self.drafts, self.preamble.title or f"line {first_line}")
            for draft in drafts:
                draft.skip_reason = None if language else _IN_A_FENCE
            self.add_drafts(drafts)
        elif language in _TEXT_FENCES:
            inner = _DocumentReader(self.markdown, self.report)
            inner.preamble = self.preamble
            inner.read(inside)
            for draft in inner.drafts:
                draft.skip_reason = _IN_A_FENCE
            self.add_drafts(inner.drafts)
        elif sum(text[:1].isdigit() or text[:1] == "|" for _, text in inside) > 1:
            self.report.add_skipped(lines[index][0], "", _IN_A_FENCE.cause, _IN_A_FENCE.hint)
        return end + 1

    def starts_pipe_table(self, line: str, below: str) -> bool:
        if is_rule(line):
            return False
        if line.startswith("|") or ("|" in below and is_rule(below)):
            return True
        cells = split_cells(line)
        return (
            len(cells) > 1 and (is_roll_header(cells[0]) or is_roll(cells[0])) and len(split_cells(below)) > 1
        )

    def read_pipe_table(self, lines: list[TextLine], index: int) -> int:
        """Read the pipe table that starts at `index`. Return the index of the line after it."""
        rows: list[CellRow] = []
        width = len(split_cells(lines[index][1]))
        has_rule = index + 1 < len(lines) and is_rule(lines[index + 1][1])
        end = index
        blank = False
        for end in range(index, len(lines) + 1):
            number, text = lines[end] if end < len(lines) else (0, "end")
            if not text.strip():
                blank = True
                continue
            below = lines[end + 1][1] if blank and end + 1 < len(lines) else ""
            if is_rule(text) and ("|" in text or "+" in text or "─" in text):
                continue
            if (
                "|" not in text
                or ("|" in below and is_rule(below))
                or (blank and not text.lstrip().startswith("|"))
            ):
                break
            blank = False
            cells = split_cells(text, width)
            if len(cells) > 1 and cells[-1].startswith("^") and len(cells) > width:
                cells.pop()
            if has_rule and any(cells[width:]) and width > 1:
                cause = "this row has more cells than its header, so its last ones are joined."
                self.report.add_note(number, cause, "Write a pipe inside a cell as \\|.")
                cells[width - 1 :] = [" | ".join(filter(None, cells[width - 1 :]))]
            if any(cells):
                rows.append((number, cells))
        self.read_grid(rows, headed=has_rule and bool(rows) and rows[0][0] == lines[index][0])
        self.note_stray_row(lines, end)
        return max(end, index + 1)

    def read_aligned_table(self, lines: list[TextLine], index: int) -> int:
        """Read a grid whose cells are set apart by tabs, or by runs of spaces under a die.

        Return the index of the line after it, or `index` if no such grid starts there.
        """
        tabbed = "\t" in lines[index][1].strip()
        gap = "\t" if tabbed else r"\s{2,}"

        def cells(text: str) -> list[str]:
            return [cell.strip() for cell in re.split(gap, text if tabbed else text.strip())]

        top = cells(lines[index][1])
        filled = [cell for cell in top if cell]
        if len(filled) < 2 or (len(filled[0]) == 1 and not filled[0].isalnum() and filled[0] not in "#%"):
            return index
        if not tabbed and not (is_roll_header(top[0]) and len(top) > 2):
            return index
        # Two columns are a numbered list, whose reader also knows wrapped lines.
        starts_list = (
            is_roll(filled[0]) or is_roll_header(filled[0]) or dice_in_title(filled[0]) or filled[0] == "#"
        )
        if len(filled) == 2 and starts_list and not is_weight_header(filled[0]):
            return index
        if self.run and "\t" in self.run[-1][1].strip() and is_roll(filled[0]):
            return index
        rows = [(lines[index][0], top)]
        end = index + 1
        for row_index in range(index + 1, len(lines)):
            number, text = lines[row_index]
            if not text.strip() or is_rule(text):
                continue
            row = cells(text)
            if len(row) < 2:
                if not (text[0].islower() and lines[row_index - 1][1].strip() and len(rows) > 1):
                    break
                rows[-1][1][-1] += f" {row[0]}"  # The last cell was wrapped.
                end = row_index + 1
                continue
            if not tabbed and len(row) != len(top):
                if is_roll(row[0]):
                    return index
                break
            rows.append((number, row))
            end = row_index + 1
        if len(rows) < 2:
            return index
        self.read_grid(rows)
        self.note_stray_row(lines, end)
        return end

    def note_stray_row(self, lines: list[TextLine], end: int) -> None:
        if end < len(lines) and lines[end - 1][1].strip():
            number, text = lines[end]
            if text[:1].islower() or is_roll(text.partition(" ")[0]):
                self.report.add_note(
                    number, f"{quote(text)} has no cells, so it is no row of the table above."
                )

    def read_grid(self, rows: list[CellRow], headed: bool = False) -> None:
        self.flush_text(before_grid=True)
        check_size(rows, self.report)
        self.grids.append(rows)
        if rows and all(len(cells) == 1 for _, cells in rows):
            column = [(number, cells[0]) for number, cells in rows]
            self.add_drafts(drafts_in_column(column, self.preamble, self.report, headed))
        else:
            grids = split_into_grids(rows, self.preamble)
            self.add_drafts([draft for grid in grids for draft in drafts_in_grid(grid, self.report)])
        self.preamble = Preamble(self.preamble.title, (), title_is_shared=True)

    def add_drafts(self, drafts: list[Draft]) -> None:
        self.drafts += drafts
        self.follows_draft = bool(drafts)
        if drafts:
            self.preamble = Preamble(self.preamble.title, (), title_is_shared=True)

    def flush_text(self, before_grid: bool = False) -> None:
        """Read the text since the last heading or grid. What is no list is the next table's preamble."""
        run = self.run
        self.run = []
        drafts: list[Draft] = []
        nonblank = [text for _, text in run if text.strip()]
        if len(nonblank) > 1 or (nonblank and not nonblank[0][0].isalpha()):
            drafts, run = drafts_in_text(run, self.preamble, self.markdown or before_grid, self.report)
            self.add_drafts(drafts)
        if not drafts:
            self.runs.append((self.preamble, run))
        self.preamble = extend_preamble(run, self.preamble, self.markdown)
