"""The names that the document screen has for the parts of a region."""

import hackpress
from hackpress.kinds import kind_of


def test_words_that_are_printed_again_at_a_hex_belong_to_their_own_part():
    region = hackpress.roll_region(hackpress.load_rules(), seed="s", radius=2)
    parts = kind_of(region).named_parts(region)
    owners = {key: part for part, named in parts.items() for key in named.shown_by}
    place, town = next(each for each in enumerate(region.sites) if each[1].about)
    assert owners[f"sites.{place}.about.job"] == f"{town.id}.job"
    assert owners["rumors.3"] == region.rumors[3].id
    assert owners["factions.1.hold"] == region.factions[1].id
