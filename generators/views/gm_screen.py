"""The panels of a GM's screen: the rules, their tables and the prices."""

from msgspec.structs import replace

from ..model.saved_rules import SavedRules
from .handout import price_list
from .parts import Band, Block, Chapter, Section
from .reference import creature_guide, reference_sections, rule_name

# A screen is read at arm's length, so each panel gets the largest type that it has room for.
_SIZES = (15, 14, 13, 12.5, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8)


def _headed(rule: Section) -> Section:
    """Return a rule with its name as a heading, which the eye finds sooner than a paragraph's lead."""
    first, *rows = rule.lines
    opening = [replace(first, lead="")] if first.text else []
    return replace(rule, title=rule_name(rule), lines=(*opening, *rows))


def screen_chapters(rules: SavedRules) -> list[Chapter]:
    sections = reference_sections(rules, ("all", "gm", "caster"))
    prose: list[Block] = [(_headed(each),) for each in sections if len(each.lines) == 1]
    tables: list[Block] = [(_headed(each),) for each in sections if len(each.lines) > 1]
    introduction, *numbers = creature_guide(rules)
    tables.append((_headed(introduction), *numbers))
    panels = (
        (rules.words.the_rules, Band(prose, columns=4), _SIZES),
        (rules.words.tables, Band(tables, columns=min(3, len(tables))), _SIZES),
        (rules.words.prices, Band(price_list(rules), columns=3, tight=True), _SIZES[3:]),
    )
    return [Chapter(title, [band], sizes=sizes, notes=True) for title, band, sizes in panels if band.blocks]
