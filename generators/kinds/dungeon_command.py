"""Rolling a mapped and stocked site: the `dungeon` command."""

import dataclasses
from collections.abc import Iterable

from .. import limits
from ..chance import Stream
from ..errors import OptionError, check_choice, mention
from ..maps import lay_out
from ..model.dungeon import Dungeon
from ..names import Named, find_named
from ..rolling.creatures import find_habitat
from ..rolling.dungeon import pick_theme, stock_dungeon
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..words import slug
from .avoiding import AVOID, WITHOUT, Avoid, as_documents, creature_ids, encounter_names
from .base import TOKENS, Command, Seed, document_fields
from .dungeon_party import party_fit, with_ratings
from .encounters.dealing import THREATS
from .options import HABITAT, PARTY, PLAYER_MAP, ROLLING, Option, layout_option
from .parties import Party, level_for, party_members, tone_for

_USUAL_ROOMS = 12
_MIN_ROOMS = 3
LAYOUTS = ("sheet", TOKENS)


def roll_dungeon(
    rules: Rules,
    *,
    seed: Seed = None,
    rooms: int | None = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
    theme: str | None = None,
    without: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
    threat: str | None = None,
) -> Dungeon:
    """Roll a mapped and stocked site of twelve rooms, or of so many `rooms`."""
    number = limits.check_range(
        mention("rooms"), _USUAL_ROOMS if rooms is None else rooms, _MIN_ROOMS, limits.MAX_ROOMS
    )
    seed, members = resolve_seed(seed), party_members(party, rules)
    without, avoid = creature_ids(rules, without), as_documents(avoid)
    if threat is not None:
        threat = slug(threat)
        check_choice(mention("threat"), threat, THREATS)
        if not members:
            raise OptionError(
                f"{mention('threat')} needs a party to threaten.", hint=f"Name one with {mention('party')}."
            )
    tone = tone_for(tone, party)
    rules = rules.in_tone(tone)
    if theme is not None:
        theme = find_named("dungeon theme", theme, [Named(key, key) for key in rules.world.themes])
        rules = rules.in_tone(tone or rules.world.themes[theme].tone)
    given = {"rooms": rooms, "level": level, "habitat": habitat, "party": party is not None, "theme": theme}
    level = limits.check_range(mention("level"), level_for(level, party), 1, limits.MAX_LEVEL)
    habitat = find_habitat(rules, _habitat_for(rules, theme) if habitat is None else habitat)
    used_themes = [each.theme for each in avoid if isinstance(each, Dungeon)]
    theme = theme or pick_theme(rules, habitat, Stream(seed, "theme"), used_themes)
    site = Dungeon(
        **document_fields(
            rules,
            seed,
            "dungeon",
            **given,
            tone=tone,
            threat=threat,
            without=without,
            avoid=bool(avoid) or None,
        ),
        rejected_creatures=without,
        avoided_names=encounter_names(avoid),
        theme=theme,
        tone=rules.in_one_tone(seed, rules.world.themes[theme].tone).one_tone,
        habitat=habitat,
        level=level,
        map=lay_out(number, Stream(seed, "map"), cave_percent=rules.world.themes[theme].natural),
        party=members,
    )
    return with_ratings(stock_dungeon(rules, site, party_fit(rules, site))).sealed()


def _habitat_for(rules: Rules, theme: str | None) -> str | None:
    """Return a habitat of a theme that does not suit the usual one."""
    habitats = rules.rulebook.encounters.habitats
    suited = [each for each in rules.world.themes[theme].habitats if each in habitats] if theme else []
    return suited[0] if suited and habitats[0] not in suited else None


DUNGEON = Command(
    "dungeon",
    roll_dungeon,
    "Roll a mapped and stocked site.\n\n"
    "Twelve rooms usually take two pages, with the map, a hook, a boss, rumors and wanderers.",
    (
        Option(
            "rooms",
            int,
            f"From {_MIN_ROOMS} to {limits.MAX_ROOMS}. [default: {_USUAL_ROOMS}]",
            main=True,
            metavar="N",
        ),
        HABITAT,
        Option(
            "theme",
            str,
            "What the site once was. A wrong ID lists them.",
            metavar="ID",
            main=True,
            form_help="What the site once was.",
            offers=lambda rules: rules.world.themes,
        ),
        dataclasses.replace(PARTY, help="A saved party: brings its rules and level, and the fights fit it."),
        Option(
            "threat",
            str,
            "Make the fights milder or worse for the --party.",
            choices=THREATS,
            label="Threat",
            form_help="Makes the fights milder or worse for the party.",
        ),
        WITHOUT,
        AVOID,
        PLAYER_MAP,
        layout_option(*LAYOUTS),
        *ROLLING,
    ),
    examples=("--habitat coast --level 3", "--rooms 30 -o barrow.pdf -o barrow.json"),
    yields=True,
)
