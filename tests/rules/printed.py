"""Every kind of document in every layout, and the words that it prints."""

import html
import re
from pathlib import Path

import hackpress
from hackpress.art.glyphs import CREDIT
from hackpress.errors import OptionError
from hackpress.kinds import kind_of

MANUAL = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")
SCIENCE_FICTION = re.search(r"\*\*Change the genre.*?```toml\n(.*?)```", MANUAL, re.S)[1]
SUBJECTS = ("spells", "talents", "backgrounds", "gear", "items", "creatures")


def documents(rules, seed="words", level=3):
    party = hackpress.roll_party(rules, seed=seed, level=level, count=3)
    party = hackpress.edit(party, indexes=[1], set={"player": "Zoë", "notes": "Zoë"})
    rolled = {"seed": seed, "level": level}
    yield party
    yield hackpress.blank_sheets(rules)
    yield hackpress.roll_encounters(rules, **rolled, count=3, party=party)
    yield hackpress.roll_loot(rules, **rolled, count=4)
    yield hackpress.roll_handout(rules, **rolled)
    yield hackpress.roll_dungeon(rules, **rolled, rooms=16)
    for subject in SUBJECTS:
        for scope in ({}, {"party": party}):
            try:
                yield hackpress.catalog(rules, subject, **scope)
            except OptionError as error:
                assert re.search(f"(has|are) no {subject}", str(error))


def visible(markup):
    """The text of HTML, without the command and the icons' license in its footer."""
    markup = re.sub(
        r"<style.*?</style>|hackpress [^<]*</footer>", " ", markup.replace(CREDIT, " "), flags=re.S
    )
    labels = re.findall(r'aria-label="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *labels]))


def texts(document):
    """Its Markdown, and its HTML in each layout."""
    markdown = hackpress.render(document, "md")
    yield re.sub(r"^hackpress .*|\(map-\w+\.svg\)", "", markdown, flags=re.M)
    for layout in kind_of(document).layouts:
        if layout == "tokens" and not any(kind_of(document).figures(document)):
            continue
        if layout not in ("fold", "single"):  # The same faces as duplex.
            yield visible(hackpress.render(document, "html", layout=layout))


def english(text):
    """Its words in plain Latin letters, but for dice."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return {word for word in words if word.isascii() and not re.fullmatch(r"\d*(d\d+)?", word)}
