import re

import pytest
from msgspec.structs import replace

import hackpress
from hackpress.chance import dice
from hackpress.model.encounter import Rating, Reaction
from hackpress.model.entry import Streams
from hackpress.press.sizes import CARDS
from hackpress.publish import cards
from hackpress.publish.foe_cards import foe_card_faces
from hackpress.rolling.encounter import EncounterRoller
from hackpress.rolling.lineups import STRETCHES, group_band
from hackpress.views.cards import card_back, foe_card
from support import MM, VARIANTS, opened, pages, slow_but, squeezed


def deck(count, variant="black-hack", **options):
    return hackpress.roll_encounters(
        hackpress.load_rules(variant), seed="deck", count=count, deck=True, **options
    )


def poker_faces(rules, foe):
    about, poker = {"continued": "continued"}, CARDS["poker"]
    fronts = foe_card_faces(foe_card(rules.rulebook, foe), poker, about, 0, art=True)
    return cards.two_sided_card(fronts, card_back(rules.rulebook, foe), poker, about, 0, art=True)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_the_fullest_card_of_every_creature_fits_a_poker_card(variant):
    """Its largest group, a rating, and the longest of many scenes, reactions and loot, all at once."""
    rules = hackpress.load_rules(variant).in_tone("mixed")
    roller = EncounterRoller(rules, 10)
    rating = Rating(win=1, out_of_action=1, word="deadly", not_counted=("Spells",))
    too_long = []
    for key, creature in rules.world.creatures.items():
        hd = dice(creature.hd).high
        number = min(dice(creature.number).high, 24 // hd)
        groups = [roller.roll_group(Streams(f"{key}{index}"), key, hd, number) for index in range(40)]
        fullest = replace(
            max(groups, key=lambda each: len(each.doing)),
            look=max((each.look for each in groups), key=len),
            wants=max((each.wants for each in groups), key=len),
            reaction=max(
                (each.reaction for each in groups), key=lambda pair: sum(len(each.text) for each in pair)
            ),
            loot=max(
                (each.loot for each in groups), key=lambda loot: len(loot.items[0].name + loot.items[0].text)
            ),
            threat=rating,
        )
        sign = max((each.sign for each in groups), key=len)
        if len(poker_faces(rules, replace(fullest, sign=sign))) != 2:
            too_long.append(key)
    assert too_long == []


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_every_mixed_group_fits_a_poker_card_at_its_largest(variant):
    rules = hackpress.load_rules(variant)
    roller = EncounterRoller(rules.in_tone("mixed"), 10)
    rating = Rating(win=1, out_of_action=1, word="deadly", not_counted=("Spells",))
    for key in rules.world.groups:
        *_, largest = group_band(rules, key).lineups(STRETCHES[-1])
        rolled = [roller.roll_lineup(Streams(f"{key}{index}"), largest) for index in range(12)]
        fullest = max(rolled, key=lambda each: len(str((each.look, each.reaction, each.loot))))
        assert len(poker_faces(rules, replace(fullest, threat=rating))) == 2, key


def numbers_on(page):
    """Return where each card's number stands, in mm from the top left."""
    text = page.get_textpage()
    whole = text.get_text_range()
    boxes = {int(found[1]): text.get_charbox(found.start()) for found in re.finditer(r"(\d+)/\d+", whole)}
    return {number: (box[0] / MM, (page.get_height() - box[1]) / MM) for number, box in boxes.items()}


@pytest.mark.parametrize(
    ("count", "paper", "flip", "bleed", "across", "down"),
    [
        (1, "a4", "short", 0, 3, 3),
        (4, "letter", "long", 3, 2, 2),
        (10, "letter", "short", 0, 3, 3),
        (10, "a4", "long", 0, 3, 3),
    ],
)
@pytest.mark.slow
def test_each_back_lies_behind_its_front(count, paper, flip, bleed, across, down):
    sheets = opened(hackpress.render(deck(count), "pdf", paper=paper, flip=flip, bleed=bleed))
    width, height = (side / MM for side in sheets[0].get_size())
    pitch = (63 + 2 * bleed, 88 + 2 * bleed)

    def cell(x, y):
        return int((x - width / 2) / pitch[0] + across / 2), int((y - height / 2) / pitch[1] + down / 2)

    seen = []
    for sheet in range(0, len(sheets), 2):
        fronts, backs = numbers_on(sheets[sheet]), numbers_on(sheets[sheet + 1])
        seen += fronts
        for number, (x, y) in backs.items():
            through = (width - x, y) if flip == "long" else (x, height - y)
            assert cell(*through) == cell(*fronts.pop(number))
        assert not fronts
    assert sorted(seen) == list(range(1, count + 1))


@pytest.mark.parametrize("variant", slow_but(VARIANTS, "hammer-hack"))
def test_the_front_has_all_and_the_back_only_the_sign(variant):
    document = deck(6, variant, level=4)
    faces = [squeezed(face) for face in pages(hackpress.render(document, "pdf", layout="single"))]
    for number, (foe, front, back) in enumerate(
        zip(document.encounters, faces[::2], faces[1::2], strict=True), 1
    ):
        facts = [foe.name, foe.look, foe.wants, foe.doing, foe.distance, foe.text, "".join(map(str, foe.hp))]
        facts += [each.text for each in (*foe.specials, *foe.reaction)]
        facts += [item.name for item in foe.loot.items] if foe.loot else []
        assert [fact for fact in facts if squeezed(fact) not in front.replace("☐", "")] == []
        assert back == squeezed(
            f"{foe.sign} {number}/6 · Icons: game-icons.net, CC BY 3.0 {document.rules.name}"
        )


@pytest.mark.slow
def test_long_text_shrinks_its_own_card_and_then_continues():
    three = deck(3, creature="wolf")
    words = [f"w{number}x" for number in range(500)]
    first, second, third = three.encounters
    long = replace(
        second, reaction=(Reaction(roll=8, text=" ".join(words[:400])),), sign=" ".join(words[400:])
    )
    before = pages(hackpress.render(three, "pdf", layout="single"))
    after = pages(hackpress.render(replace(three, encounters=(first, long, third)), "pdf", layout="single"))
    assert (after[:2], after[-2:]) == (before[:2], before[-2:])
    assert len(after) % 2 == 0 and "Wolf, continued" in after[4]
    assert re.findall(r"w\d+x", " ".join(after[::2] + after[1::2])) == words


def test_a_browser_gets_true_size_cards_in_mirrored_places():
    page = hackpress.render(deck(2), "html", paper="a4")
    places = re.findall(
        r'class="face (card|back)[^"]*" style="left:([\d.]+)mm;top:([\d.]+)mm;width:63mm', page
    )
    assert places == [
        ("card", "10.5", "16.5"),
        ("card", "73.5", "16.5"),
        ("back", "136.5", "16.5"),
        ("back", "73.5", "16.5"),
    ]


@pytest.mark.slow
def test_item_cards_keep_the_price_and_the_secret_for_the_gm():
    hoards = hackpress.roll_loot(hackpress.load_rules(), seed="cards", count=2, level=10)
    items = [item for hoard in hoards.hoards for item in hoard.items]
    *handed, kept = map(squeezed, pages(hackpress.render(hoards, "pdf", layout="card")))
    assert any(item.magic for item in items)
    for item in items:
        assert squeezed(item.looks) in "".join(handed) and squeezed(item.seen_as or item.name) in "".join(
            handed
        )
        for secret in filter(
            None, (item.secret, item.text, item.magic and item.name, item.value and f"({item.value} coin")
        ):
            assert squeezed(secret) in kept and squeezed(secret) not in "".join(handed)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_handout_has_its_rules_on_one_page(variant):
    modules = ["tide-of-battle"]
    if variant == "hammer-hack":
        modules += ["vitality-die", "death-dealer"]
    rules = hackpress.load_rules(variant, modules)
    party = hackpress.roll_party(rules, seed="handout")
    handout = hackpress.roll_handout(rules, seed="handout", habitat="coast", party=party)
    first, *rest = map(squeezed, pages(hackpress.render(handout, "pdf", paper="letter")))
    for rule in rules.rulebook.reference.values():
        assert all(squeezed(text) in first for text in (rule.text, *rule.rows.values())), rule.name
    names = [
        *handout.names,
        *(each.name for each in (*handout.hirelings, *handout.encounters, *party.characters)),
    ]
    for_sale = [each for each in rules.rulebook.gear.values() if each.for_sale]
    names += [each.name for each in (*for_sale, *handout.hoards[2].items)]
    assert [
        name for name in (*names, "Encounter checks", "Tide of Battle") if squeezed(name) not in "".join(rest)
    ] == []
    assert len(rest) <= 5
