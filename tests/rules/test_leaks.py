"""No game prints another's mechanics, and no code knows a game by name."""

import re
from pathlib import Path

import pytest
from msgspec.structs import astuple, replace
from rules.games import MODULES, VARIANTS, data, every_kind, game, text

import hackpress
import hackpress.templates
from hackpress.cli.group import build_group
from hackpress.kinds.options import VARIANT
from hackpress.kinds.tables import tables_document
from hackpress.rolling.sandbox.source import ROLES
from hackpress.rules.terms import fill_terms

HIT_POINTS = r"HP|(?i:hit points?)"
DICE_POOLS = r"BODY|HEAD|Ounces?"
PERCENTILE = r"d100|CS|RS|MS|SS|DS|PS|(?i:specialt(y|ies)|magic points?|rating \d)"
OF_MODULES = r"Vitality|Tide of Battle|Death Dealer"
OF_HAMMER = r"Frenzied|Hindrances|Shield Bash|save \d\+|Misfires?|Mighty Blow"
NO_POINTS = (
    rf"{HIT_POINTS}|AP|Armor Points?|(?i:spells?|panic|powerful (foe|opponent)s?)|{OF_MODULES}|{OF_HAMMER}"
)
FOREIGN = {
    "black-hack": rf"{DICE_POOLS}|{PERCENTILE}|{OF_MODULES}|{OF_HAMMER}|Wizard|Ranger|Expert",
    "hammer-hack": rf"{DICE_POOLS}|{PERCENTILE}|{OF_MODULES}|Fumble|Sunder|Conjurer|Expert",
    "black-hack-2": rf"{DICE_POOLS}|{PERCENTILE}|Vitality|Tide of Battle|Frenzied|save \d\+|Sunder"
    r"|Conjurer|Ranger|(?i:spell slots?)",
    "black-sword-hack": rf"{DICE_POOLS}|{PERCENTILE}|{OF_MODULES}|{OF_HAMMER}|HD|AP|Hit Di(c?e)"
    r"|Out of Action|Moments?|Far-Away|Cleric|Conjurer|Expert",
    "boring-hack": rf"{NO_POINTS}|{PERCENTILE}|Minutes?|Cleric|Conjurer|Wizard|Ranger",
    "grimmer-hack": rf"{NO_POINTS}|{DICE_POOLS}|STR|DEX|CON|INT|WIS|CHA|HD|Hit Di(c?e)|Out of Action|Moments?"
    r"|(?i:d20|class(es)?|(dis)?advantage|usage di(c?e))|Nearby|Far-Away|Cleric|Conjurer|Expert",
}
# What the creature of an encounter fills in.
OF_THE_SCENE = (
    r"\{(creature|other|They|them|their|goods|valuable|help|next"
    r"|[^{}/:]*/[^{}/:]*|[\dd+*x× -]+|table:[\w-]+)\}"
)


def strings(raw):
    """The text of a saved file. Its keys and ids are fixed names, and are not printed."""
    if isinstance(raw, dict):
        return [
            each
            for key, value in raw.items()
            if key not in ("id", "kind", "digest")
            for each in strings(value)
        ]
    if isinstance(raw, list):
        return [each for value in raw for each in strings(value)]
    return [raw] if isinstance(raw, str) else []


def found(pattern, texts):
    return {
        hit[0] for each in texts for hit in re.finditer(rf".{{0,30}}\b({pattern})\b.{{0,30}}", each) if hit
    }


def leaks(pattern, texts):
    quick = re.compile(rf"\b({pattern})\b")
    return found(pattern, {line for each in texts for line in each.splitlines() if quick.search(line)})


def everything(rules):
    """Every kind of document, with each creature, magic item and table in it."""
    documents = [*every_kind(rules, level=1), *every_kind(rules, level=10)]
    documents += [hackpress.roll_loot(rules, seed="all", level=10, count=130)]
    documents += [hackpress.roll_dungeon(rules, seed=level, level=level) for level in (1, 9)]
    documents += [hackpress.roll_region(rules, seed="all", radius=2)]
    met = [hackpress.roll_encounters(rules, seed=key, creature=key) for key in rules.world.creatures]
    return [*documents, replace(met[0], encounters=tuple(each.encounters[0] for each in met))]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_no_document_speaks_of_another_variant(variant):
    documents = everything(game(variant))
    texts = {text(each) for each in documents} | {one for each in documents for one in strings(data(each))}
    assert leaks(FOREIGN[variant], texts) == set()
    assert [each for each in texts if re.search(r"[{}]|\$[\d\w(\[]", each)] == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_text_of_every_creature_speaks_the_variant(variant):
    rules = game(variant)
    blocks = [block for each in rules.world.creatures.values() for block in (each.wry, each.grim) if block]
    texts = [fill_terms(one, rules.terms) for each in blocks for some in astuple(each) for one in some]
    assert [each for each in texts if re.search(r"[{}$]", re.sub(OF_THE_SCENE, "", each))] == []
    assert leaks(FOREIGN[variant], texts) == set()


@pytest.mark.parametrize("variant", ["boring-hack", "grimmer-hack"])
def test_a_module_speaks_its_variant(variant):
    modules = ["tide-of-battle"]
    if variant == "grimmer-hack":
        modules.append("two-specialties")
    texts = [text(each) for each in every_kind(game(variant, *modules))]
    foreign = FOREIGN[variant].replace("|Tide of Battle", "")
    assert leaks(foreign, texts) == set()


@pytest.mark.parametrize("variant", ["black-hack", "hammer-hack"])
@pytest.mark.parametrize("module", ["vitality-die", "vitality-out"])
@pytest.mark.slow
def test_with_vitality_a_character_has_no_hit_points(variant, module):
    rules = game(variant, module)
    texts = [
        text(hackpress.roll_party(rules, seed="vital", level=10, count=10)),
        text(hackpress.blank_sheets(rules)),
    ]
    texts += [each.text for each in rules.rulebook.features.values()]
    texts += [each.text for spells in rules.rulebook.spells.values() for each in spells.values()]
    texts += strings(data(tables_document(rules, names=["magic-items", "distractions"]))["tables"])
    # Power Word Kill is cast at creatures, which keep theirs.
    assert {each for each in leaks(f"{HIT_POINTS}|Hit Die", texts) if "50 HP" not in each} == set()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_table_row_and_rule_speaks_the_variant(variant):
    rules = game(variant)
    tables = data(tables_document(rules, names=rules.tables.names()))["tables"]
    texts = strings([table | {"dice": ""} for table in tables])  # Any game's table may have 20 rows.
    texts += [each.text for each in (*rules.rulebook.features.values(), *rules.rulebook.reference.values())]
    texts += [each.text for spells in rules.rulebook.spells.values() for each in spells.values()]
    texts += rules.rulebook.house.values()
    filled_later = rf"{OF_THE_SCENE}|\{{({'|'.join(ROLES)})\}}"
    assert [each for each in texts if re.search(r"[{}$]", re.sub(filled_later, "", each))] == []
    assert leaks(FOREIGN[variant], texts) == set()
    assert (
        leaks(r"[Aa] (SS|MS|RS|INT|Ounce|Advantage)|[Aa]n (CS|DS|PS|STR|DEX|WIS|CHA|CON)|[Aa] a", texts)
        == set()
    )


def test_no_code_or_template_names_a_variant_or_module():
    names = "|".join(
        each.replace("-", "[-_ ]") for each in (*VARIANTS, *MODULES) if each != "parry"
    )  # Also a key.
    code, templates = Path(hackpress.__file__).parent, Path(hackpress.templates.__file__).parent
    paths = [*code.rglob("*.py"), *templates.glob("*.j2"), *templates.glob("*.css")]
    commands = [*build_group().commands.values(), *build_group().commands["tables"].commands.values()]
    examples = [found for each in commands for found in re.findall(r"(?m)^ +hackpress (.*)", each.help)]
    # An example's arguments are written with or without its command's name.
    help_lines = {f'"{text.split(" ", skip)[-1]}"' for text in examples for skip in (1, 2)}
    help_lines -= {f'"{name}"' for name in (*VARIANTS, *MODULES)}
    help_lines |= {'["hammer-hack"]', VARIANT.help, "hackpress party --variant boring-hack --level 2"}
    hits = {
        (path.name, line.strip())
        for path in paths
        for line in path.read_text(encoding="utf-8").splitlines()
        # vitality-die is also a kind of health, which any variant may choose. --help may give examples.
        if re.search(names, re.sub(r'"vitality-die"|vitality_die', "", line))
        and not any(text in line for text in help_lines)
    }
    assert len(paths) > 100
    assert hits == {("layers.py", 'DEFAULT_VARIANT = "black-hack"')}
