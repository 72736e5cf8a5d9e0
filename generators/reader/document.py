"""Markdown and plain text, cut into headings, grids and the runs of text between them."""

import re

from .blocks import grids_in
from .draft import Cells, Draft, Lead, Line, Report, quoted
from .grids import drafts_in
from .headers import names_rolls, names_weights, plain, title_dice
from .pipes import cells_of, is_rule
from .rolls import is_roll
from .sheet import check_size, lead_from

_IN_A_FENCE = "it is in a code block. To roll on it, take it out of the block."
_TEXT_FENCES = ("", "text", "txt", "plain", "plaintext", "md", "markdown", "tsv")


def drafts_in_document(text: str, markdown: bool, report: Report) -> list[Draft]:
    document = _read(text, markdown, report)
    if document.drafts or document.grids or report.problems:
        return document.drafts
    from .lists import lone_entry

    return lone_entry(document.runs, markdown)


def grids_in_document(text: str, report: Report) -> list[list[Cells]]:
    """The rows of each grid, whether or not it is a roll table."""
    return _read(text, True, Report(report.file)).grids


def _read(text: str, markdown: bool, report: Report) -> "_Document":
    if markdown and ("<!--" in text or "%%" in text):
        text = _without_comments(text)
    lines = text.replace("│", "|").split("\n") if "│" in text else text.split("\n")
    document = _Document(markdown, report)
    start = _front_matter(lines, document)
    document.read([(number, _unquoted(line)) for number, line in enumerate(lines[start:], start + 1)])
    return document


def _without_comments(text: str) -> str:
    for opening, closing in (("<!--", "-->"), ("%%", "%%")):
        kept, at = [], 0
        while (start := text.find(opening, at)) >= 0 and (end := text.find(closing, start + 2)) >= 0:
            end += len(closing)
            lines = text.count("\n", start, end)
            # A %% in the middle of a line that closes on another is more likely two stray signs.
            if opening == "%%" and lines and text[start - 1 : start].strip():
                kept.append(text[at : start + 2])
                at = start + 2
            else:
                kept += [text[at:start], "\n" * lines]
                at = end
        text = "".join([*kept, text[at:]])
    return text


def _front_matter(lines: list[str], document: "_Document") -> int:
    """The index of the first line after any front matter."""
    if lines[0].strip() != "---" or len(lines) < 3 or not re.match(r"[^\W\d][\w -]*:", lines[1]):
        return 0
    end = next((at for at in range(1, len(lines)) if lines[at].strip() in ("---", "...")), -1)
    for line in lines[1 : max(end, 0)]:
        key, _, value = line.partition(":")
        if key.lower() == "title":
            document.lead = document.lead._replace(title=value.strip(" \"'"))
        elif key.lower() in ("dice", "die", "roll"):
            document.lead = document.lead._replace(prose=(value,))
    return end + 1


def _unquoted(line: str) -> str:
    if (line.lstrip().startswith(">") and not line.lstrip("> =")[:1].isdigit()) or line.startswith("> "):
        return re.sub(r"^\s*(?:> ?)+", "", line)
    return line


class _Document:
    def __init__(self, markdown: bool, report: Report) -> None:
        self.markdown, self.report = markdown, report
        self.drafts: list[Draft] = []
        self.grids: list[list[Cells]] = []
        self.lead = Lead()
        self.run: list[Line] = []
        self.runs: list[tuple[Lead, list[Line]]] = []

    def read(self, lines: list[Line]) -> None:
        at = 0
        while at < len(lines):
            number, text = lines[at]
            line, below = text.strip(), lines[at + 1][1].strip() if at + 1 < len(lines) else ""
            end = at + 1
            if line.startswith(("```", "~~~")) and not line[3:].strip("`~").count("`"):
                end = self.fence(lines, at)
            elif (title := self.heading(line, below)) is not None:
                self.flush()
                self.lead = Lead(title)
            elif line.startswith("^") and re.fullmatch(r"\^[\w-]+", line):
                self.flush()
                if self.drafts and not self.drafts[-1].block_id:
                    self.drafts[-1].block_id = line[1:]
            elif "|" in line and self.starts_pipes(line, below):
                end = self.pipes(lines, at)
            elif ("\t" in line or "  " in line) and (after := self.aligned(lines, at)) > at:
                end = after
            else:
                if line[:6].lower() == "<table":
                    self.report.skip(number, "", "it is HTML. Copy it from a browser and paste that instead.")
                self.run.append((number, "" if len(line) > 2 and is_rule(line) else text))
            at = end
        self.flush()

    def heading(self, line: str, below: str) -> str | None:
        if line.startswith("#") and line.lstrip("#")[:1] in (" ", "\t", ""):
            if ("|" in line and self.starts_pipes(line, below)) or ("\t" in line and line[1] == "\t"):
                return None
            return plain(line.strip("# \t"))
        if line.startswith("[!"):
            return plain(line.partition("]")[2].lstrip("+- ")) or None
        underlined = len(below) > 2 and not (below.strip("=") and below.strip("-"))
        alone = not self.run or not self.run[-1][1].strip()
        if underlined and alone and line[:1].isalpha() and "|" not in line and not names_rolls(line):
            return plain(line)
        return None

    def fence(self, lines: list[Line], at: int) -> int:
        opening = lines[at][1].strip()
        mark = opening[: len(opening) - len(opening.lstrip(opening[0]))]
        end = next(
            (end for end in range(at + 1, len(lines)) if lines[end][1].strip().startswith(mark)), len(lines)
        )
        inside = [line for line in lines[at + 1 : end] if not line[1].lstrip().startswith(("```", "~~~"))]
        self.flush(before_grid=True)
        if opening[len(mark) :].strip().lower() in _TEXT_FENCES:
            inner = _Document(self.markdown, self.report)
            inner.lead = self.lead
            inner.read(inside)
            for draft in inner.drafts:
                draft.doubt = _IN_A_FENCE
            self.found(inner.drafts)
        elif sum(text[:1].isdigit() or text[:1] == "|" for _, text in inside) > 1:
            self.report.skip(lines[at][0], "", _IN_A_FENCE)
        return end + 1

    def starts_pipes(self, line: str, below: str) -> bool:
        if is_rule(line):
            return False
        if line.startswith("|") or ("|" in below and is_rule(below)):
            return True
        cells = cells_of(line)
        return len(cells) > 1 and (names_rolls(cells[0]) or is_roll(cells[0])) and len(cells_of(below)) > 1

    def pipes(self, lines: list[Line], at: int) -> int:
        rows: list[Cells] = []
        width = len(cells_of(lines[at][1]))
        ruled = at + 1 < len(lines) and is_rule(lines[at + 1][1])
        end, blank = at, False
        for end in range(at, len(lines) + 1):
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
            cells = cells_of(text, width)
            if len(cells) > 1 and cells[-1].startswith("^") and len(cells) > width:
                cells.pop()
            if ruled and any(cells[width:]) and width > 1:
                cause = "this row has more cells than its header, so its last ones are joined"
                self.report.note(number, f"{cause}. Write a pipe inside a cell as \\|.")
                cells[width - 1 :] = [" | ".join(filter(None, cells[width - 1 :]))]
            if any(cells):
                rows.append((number, cells))
        self.grid(rows, headed=ruled and bool(rows) and rows[0][0] == lines[at][0])
        self.note_stray_row(lines, end)
        return max(end, at + 1)

    def aligned(self, lines: list[Line], at: int) -> int:
        """Read any grid whose cells are set apart by tabs, or by runs of spaces under a die."""
        tabbed = "\t" in lines[at][1].strip()
        gap = "\t" if tabbed else r"\s{2,}"

        def cells(text: str) -> list[str]:
            return [cell.strip() for cell in re.split(gap, text if tabbed else text.strip())]

        top = cells(lines[at][1])
        named = [cell for cell in top if cell]
        if len(named) < 2 or (len(named[0]) == 1 and not named[0].isalnum() and named[0] not in "#%"):
            return at
        if not tabbed and not (names_rolls(top[0]) and len(top) > 2):
            return at
        # Two columns are a numbered list, whose reader also knows wrapped lines.
        listed = is_roll(named[0]) or names_rolls(named[0]) or title_dice(named[0]) or named[0] == "#"
        if len(named) == 2 and listed and not names_weights(named[0]):
            return at
        if self.run and "\t" in self.run[-1][1].strip() and is_roll(named[0]):
            return at
        rows, end = [(lines[at][0], top)], at + 1
        for index in range(at + 1, len(lines)):
            number, text = lines[index]
            if not text.strip() or is_rule(text):
                continue
            row = cells(text)
            if len(row) < 2:
                if not (text[0].islower() and lines[index - 1][1].strip() and len(rows) > 1):
                    break
                rows[-1][1][-1] += f" {row[0]}"  # The last cell was wrapped.
                end = index + 1
                continue
            if not tabbed and len(row) != len(top):
                if is_roll(row[0]):
                    return at
                break
            rows.append((number, row))
            end = index + 1
        if len(rows) < 2:
            return at
        self.grid(rows)
        self.note_stray_row(lines, end)
        return end

    def note_stray_row(self, lines: list[Line], end: int) -> None:
        if end < len(lines) and lines[end - 1][1].strip():
            number, text = lines[end]
            if text[:1].islower() or is_roll(text.partition(" ")[0]):
                self.report.note(number, f"{quoted(text)} has no cells, so it is no row of the table above.")

    def grid(self, rows: list[Cells], headed: bool = False) -> None:
        self.flush(before_grid=True)
        check_size(rows, self.report)
        self.grids.append(rows)
        if rows and all(len(cells) == 1 for _, cells in rows):
            from .lists import drafts_in_column

            column = [(number, cells[0]) for number, cells in rows]
            self.found(drafts_in_column(column, self.lead, self.report, headed))
        else:
            grids = grids_in(rows, self.lead)
            self.found([draft for grid in grids for draft in drafts_in(grid, self.report)])
        self.lead = Lead(self.lead.title, (), shared=True)

    def found(self, drafts: list[Draft]) -> None:
        self.drafts += drafts
        if drafts:
            self.lead = Lead(self.lead.title, (), shared=True)

    def flush(self, before_grid: bool = False) -> None:
        """Read the text since the last heading or grid. What is no list leads into the next table."""
        run, self.run = self.run, []
        self.runs.append((self.lead, run))
        written = [text for _, text in run if text.strip()]
        if len(written) > 1 or (written and not written[0][0].isalpha()):
            from .lists import drafts_in_text

            drafts, run = drafts_in_text(run, self.lead, self.markdown or before_grid, self.report)
            self.found(drafts)
        self.lead = lead_from(run, self.lead, self.markdown)
