"""What a saved party brings to other jobs."""

import pytest
from rules.games import data, game, opened

import hackpress


@pytest.mark.parametrize(("levels", "mean"), [((1, 2), 2), ((2, 2, 3), 2), ((10, 14), 10)])
def test_a_party_brings_its_mean_level_rounded(levels, mean):
    raw = data(hackpress.roll_party(game(), seed="mean", count=len(levels)))
    for each, level in zip(raw["characters"], levels, strict=True):
        each["level"] = level
    met = hackpress.roll_encounters(game(), seed="mean", creature="wolf", party=opened(raw)).encounters[0]
    assert met.level == mean and met.threat is not None


def test_a_party_of_another_variant_is_refused():
    party = hackpress.roll_party(game("boring-hack"), seed=1)
    with pytest.raises(hackpress.OptionError, match="The party is for boring-hack"):
        hackpress.roll_encounters(game(), party=party)
