"""The sections that a zine has so far, each with its pages."""

from .lanes import Lanes
from .layout_memory import LayoutMemory
from .manuscript import Manuscript
from .renderer import ZineRenderer
from .section_layout import LaidOutSection, PagePosition, SectionLayouter, ZineSection, page_numbers


class SectionList:
    def __init__(self, manuscript: Manuscript, layouts: Lanes | LayoutMemory) -> None:
        self.manuscript = manuscript
        self.renderer = ZineRenderer(manuscript, paged=True)
        self.page = self.renderer.page
        self.layouter = SectionLayouter(self.renderer, manuscript, layouts)
        self.layouts: list[LaidOutSection] = []
        self.positions: dict[str, PagePosition] = {}
        self.chapter = ""  # The one under way.

    @property
    def page_count(self) -> int:
        return self.layouts[-1].last_page if self.layouts else 0

    def lay_out(self, section: ZineSection) -> LaidOutSection:
        """Return a section as it would be from the next page on. It is not yet part of the zine."""
        return self.layouter.lay_out(section, self.page_count + 1, self.positions)

    def expect(self, *sections: ZineSection) -> None:
        for section in sections:
            self.layouter.expect(section, self.page_count + 1, self.positions)

    def append(self, layout: LaidOutSection) -> None:
        # One that refers to a later page will be laid out again, so its pages are not needed.
        if None not in layout.page_references.values():
            self.layouter.keep(layout)
        layout.document = None
        self.layouts.append(layout)
        self.positions |= layout.positions
        for item in layout.section.items:
            if item.kind == "chapter" and item.heading:
                self.chapter = item.heading.text

    def correct_page_numbers(self) -> bool:
        """Lay out again each section that printed a wrong page number. Return whether there was any."""
        old_layouts = self.layouts
        for old in [each for each in old_layouts if not each.kept_indexes][:2]:
            self.layouter.expect(old.section, old.first_page, self.positions)
        self.layouts = []
        changed = False
        for old in old_layouts:
            references = page_numbers(old.page_references, self.positions)
            has_moved = old.first_page != self.page_count + 1
            if old.kept_indexes and old.page_references == references and not has_moved:
                self.layouts.append(old)
                continue
            layout = self.lay_out(old.section)
            self.layouter.keep(layout)
            layout.document = None
            self.layouts.append(layout)
            self.positions |= layout.positions
            changed = True
        return changed
