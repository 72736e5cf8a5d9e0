"""Splitting Markdown and plain text into headings, grids and the runs of text between them."""

import re

from ..errors import Problem
from .blocks import split_into_grids
from .cells import check_size
from .draft import CellRow, Draft, Preamble, Report, TextLine
from .grids import drafts_in_grid
from .headers import is_roll_header, strip_emphasis
from .lists import drafts_in_column, drafts_in_text
from .obsidian import convert_obsidian_markup
from .pipes import is_rule
from .preamble import extend_preamble
from .programs import drafts_from_program, keep_names_apart
from .roll20 import split_off_roll20
from .single_entries import one_entry_list, single_entry_drafts
from .text_grids import TextGrid, aligned_table_at, pipe_table_at, starts_pipe_table
from .text_lines import text_lines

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
    document = _DocumentReader(markdown, report)
    document.preamble, lines = text_lines(text, markdown)
    document.read(lines)
    return document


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
            elif "|" in line and starts_pipe_table(line, below):
                end = self.read_grid(pipe_table_at(lines, index, self.report))
            elif "\t" in line or "  " in line:
                grid = aligned_table_at(lines, index, self.run[-1][1] if self.run else "", self.report)
                end = self.read_grid(grid) if grid else index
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
            if ("|" in line and starts_pipe_table(line, below)) or ("\t" in line and line[1] == "\t"):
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

    def read_grid(self, found: TextGrid) -> int:
        """Add the drafts of a grid. Return the index of the line after it."""
        rows, end, headed = found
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
        return end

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
