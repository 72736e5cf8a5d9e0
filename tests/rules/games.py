"""Loading, rolling and hand editing, for the tests of rules and rolls."""

import json
from functools import cache
from itertools import combinations

import hackpress
from hackpress.errors import Location
from hackpress.jobs.saved_files import document_from_json

VARIANTS = ("black-hack", "boring-hack", "hammer-hack", "grimmer-hack", "black-hack-2", "black-sword-hack")
SHOPPERS = VARIANTS[:4]  # Their characters buy an outfit from the shared price list.
HABITATS = ("dungeon", "cave", "forest", "swamp", "mountain", "coast", "road", "town", "plains", "hills")
_FOR_HIT_POINTS = ("armor-saves", "vitality-die", "vitality-out", "frenzied", "death-dealer")
MODULES = (*_FOR_HIT_POINTS, "tide-of-battle", "two-specialties", "parry")
ALLOWED = {
    "black-hack": (*_FOR_HIT_POINTS, "tide-of-battle"),
    "boring-hack": ("tide-of-battle",),
    "hammer-hack": (*_FOR_HIT_POINTS, "tide-of-battle"),
    "grimmer-hack": ("tide-of-battle", "two-specialties", "parry"),
    "black-hack-2": (*_FOR_HIT_POINTS, "tide-of-battle"),
    "black-sword-hack": ("frenzied", "tide-of-battle"),
}
COMBINATIONS = [
    (variant, modules)
    for variant, allowed in ALLOWED.items()
    for size in range(len(allowed) + 1)
    for modules in combinations(allowed, size)
    if size < 2 or variant in VARIANTS[:4] or size == len(allowed) - 1
    if not {"vitality-die", "vitality-out"} <= set(modules)
]


@cache
def game(variant="black-hack", *modules):
    return hackpress.load_rules(variant, modules)


def data(document):
    return json.loads(hackpress.render(document, "json"))


def text(document):
    """The Markdown, without its escapes and emphasis."""
    return hackpress.render(document, "md").replace("\\", "").replace("*", "")


def opened(raw):
    return document_from_json(raw, Location("saved.json"))


def characters(rules, seed="figures", **wishes):
    return data(hackpress.roll_characters(rules, seed=seed, **wishes))["characters"]


def encounters(rules, seed="figures", **wishes):
    return data(hackpress.roll_encounters(rules, seed=seed, **wishes))["encounters"]


def every_kind(rules, seed="kinds", level=3, count=5):
    party = hackpress.roll_party(rules, seed=seed, level=level, count=count)
    return [
        party,
        hackpress.blank_sheets(rules),
        hackpress.roll_encounters(rules, seed=seed, level=level, count=count),
        hackpress.roll_loot(rules, seed=seed, level=level, count=count),
        hackpress.roll_handout(rules, seed=seed, level=level),
    ]


def folder(parent, name="hack", **files):
    """A homebrew folder. The keyword `more_looks_md` is the file more-looks.md."""
    path = parent / name
    path.mkdir(exist_ok=True)
    for key, content in files.items():
        stem, _, suffix = key.rpartition("_")
        written = content if isinstance(content, bytes) else content.encode()
        (path / f"{stem.replace('_', '-')}.{suffix}").write_bytes(written)
    return path


def places(raw, place=()):
    """The path to every value in parsed JSON or TOML."""
    children = raw.items() if isinstance(raw, dict) else enumerate(raw) if isinstance(raw, list) else ()
    for key, value in children:
        yield (*place, key)
        yield from places(value, (*place, key))


GONE = object()


def mutated(raw, place, value):
    """A copy with one value changed, or `GONE`."""
    copy = json.loads(json.dumps(raw))
    holder = copy
    for step in place[:-1]:
        holder = holder[step]
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return copy
