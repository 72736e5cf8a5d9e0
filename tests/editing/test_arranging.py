"""Moving and copying entries."""

import pytest

import hackpress
from hackpress.jobs.arranging import duplicate, move
from hackpress.kinds import kind_of
from hackpress.kinds.tables import tables_document


@pytest.fixture(scope="module")
def rules():
    return hackpress.load_rules("black-hack")


@pytest.mark.parametrize(
    ("index", "places", "order"),
    [(1, 1, "1023"), (4, -2, "0312"), (2, 99, "0231"), (3, -99, "2013"), (1, -1, "0123"), (2, 0, "0123")],
)
def test_a_move_changes_only_the_order(rules, index, places, order):
    party = hackpress.roll_party(rules, seed="eel", count=4)
    moved = kind_of(party).for_printing(move(party, index, places))
    assert moved.characters == tuple(party.characters[int(place)] for place in order)
    assert moved.is_untouched() == (order == "0123")


def test_numbers_stay_with_the_places(rules):
    deck = hackpress.drop(hackpress.roll_encounters(rules, seed="eel", count=4), indexes=[2])
    moved = move(deck, 3, -1)
    assert kind_of(moved).numbers(moved) == [1, 3, 4] and moved.encounters[0] == deck.encounters[1]
    with pytest.raises(hackpress.OptionError, match="no number 2"):
        move(deck, 2, 1)


def test_a_copy_has_a_new_number_and_rerolls_of_its_own(rules, tmp_path):
    party = hackpress.drop(hackpress.roll_party(rules, seed="eel", count=4), indexes=[4])
    more = duplicate(party, 1, rules)
    first, *_, copy = more.characters
    assert kind_of(more).numbers(more) == [1, 2, 3, 5] and more.characters[:3] == party.characters
    assert (copy.name, copy.gear, copy.bonded_to) == (first.name, first.gear, first.bonded_to)
    assert len({each.seed for each in (*more.characters, *more.retired)}) == 5
    rerolled = hackpress.reroll(more, "stats", indexes=[1, 5]).characters
    assert rerolled[0].stats != rerolled[-1].stats
    assert first.name in party.characters[1].bond
    assert hackpress.edit(more, indexes=[5], set={"name": "Twin"}).characters[:3] == party.characters
    hackpress.save(more, tmp_path / "more.json")
    assert hackpress.load(tmp_path / "more.json") == more


def test_items_keep_their_cards_and_copies_get_new_ones(rules):
    def cards(document):
        return [list(own.values()) for own in document.card_numbers()]

    loot = hackpress.roll_loot(rules, seed="eel", count=3, level=5)
    one, two, three = cards(loot)
    moved = move(loot, 1, 2)
    assert cards(moved) == [two, three, one]
    new = [three[-1] + number for number in range(1, len(two) + 1)]
    copied = duplicate(moved, 1, rules)
    assert new and cards(copied) == [two, three, one, new]
    assert cards(move(copied, 4, -3)) == [new, two, three, one]


@pytest.mark.parametrize(
    "make",
    [
        lambda rules: hackpress.roll_dungeon(rules, seed="eel", rooms=4),
        lambda rules: hackpress.roll_handout(rules, seed="eel"),
        lambda rules: tables_document(rules, names=["bonds", "party-reasons"]),
        lambda rules: hackpress.catalog(rules, "spells"),
    ],
)
def test_some_kinds_keep_their_order(rules, make):
    document = make(rules)
    kind = kind_of(document)
    with pytest.raises(hackpress.OptionError, match="can't be moved"):
        move(document, 1, 1)
    with pytest.raises(hackpress.OptionError, match="can't be copied"):
        duplicate(document, 1, rules)
    if kind.can_drop:
        assert kind.entries(hackpress.drop(document, indexes=[1])) == kind.entries(document)[1:]
    else:
        with pytest.raises(hackpress.OptionError):
            hackpress.drop(document, indexes=[1])
