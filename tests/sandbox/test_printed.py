"""The pages of people, towns and regions, and users' own tables for them."""

import re
from pathlib import Path

import pytest

from hackpress import HackpressError, edit, load_rules, render, reroll, roll_npcs, roll_region, roll_town
from hackpress.jobs.rendering import printer_and_runs
from hackpress.model.links import things_by_id
from hackpress.publish import faces
from hackpress.publish.settings import CustomLook, resolve_print_settings
from regions import check_region, region, rules_for, town
from support import VARIANTS, pages, squeezed


def check_page_numbers(world, texts):
    """Each reference gives a page on which that thing has its entry."""
    checked, shown = 0, list(map(squeezed, texts))
    for thing in things_by_id(world).values():
        own = getattr(thing, "secret", "") or getattr(thing, "text", "") or thing.name
        pattern = re.escape(squeezed(thing.name.removeprefix("The "))) + r"\((?:\d{4},)?p\.(\d+)\)"
        for number in {int(each) for page in shown for each in re.findall(pattern, page)}:
            assert squeezed(own)[:20] in shown[number - 1], (thing.name, number)
            checked += 1
    assert checked > 15 and not any("p.00" in each for each in shown)


@pytest.mark.slow
def test_a_gazetteers_references_give_true_pages_and_each_town_has_a_spread():
    world = region(radius=2)
    texts = pages(render(world, "pdf", paper="letter"))
    check_page_numbers(world, texts)
    for site in (each for each in world.sites if each.about):
        own = [number for number, text in enumerate(texts, 1) if text.startswith(f"{site.name} Hex")]
        assert len(own) == 2 and own[0] % 2 == 0
    whole = squeezed(" ".join(texts))
    assert all(
        whole.count(squeezed(clue.text)[-24:]) >= 2 for clue in world.mystery.clues if "“" in clue.text[:-24]
    )


@pytest.mark.slow
def test_page_numbers_follow_a_chapter_that_overflows(monkeypatch):
    true_height = faces.stack_height
    monkeypatch.setattr(faces, "stack_height", lambda *given: 0.95 * true_height(*given))
    world = region("overflow", radius=2)
    check_page_numbers(world, pages(render(world, "pdf")))


@pytest.mark.slow
def test_a_chapter_that_always_overflows_is_not_given_ever_less_room():
    world = region(radius=2)
    settings = resolve_print_settings(world.options, ("page",), "poker")
    _, (run,) = printer_and_runs(world, settings, CustomLook())
    run.units[1](faces.MAX_RETRIES)
    run.repaginate()
    assert run.units[1](faces.MAX_RETRIES) == run.units[1](0)


def test_in_html_each_hex_building_and_name_leads_to_an_entry():
    world = region(radius=2)
    html = render(world, "html")
    anchors = re.findall(r' id="(to-[^"]+)"', html)
    assert len(anchors) == len(set(anchors)) and set(re.findall(r'href="#([^"]+)"', html)) <= set(anchors)
    on_maps = set(re.findall(r'class="map-link" href="#to-([^"]+)"', html))
    assert on_maps == {each.id for site in world.sites for each in (site, *site.places)}


@pytest.mark.slow
def test_every_mark_is_a_part_that_can_be_locked():
    for document in (region(radius=2), town()):
        parts = set(re.findall(r'data-part="([^"&]+)"', render(document, "html")))
        assert set(edit(document, lock=sorted(parts)).locked_parts) == parts


@pytest.mark.parametrize("form", ["md", "html", "svg"])
def test_a_players_map_holds_no_secret_and_no_seed(form):
    world, village = region("hush-hush", radius=2), town("hush-hush")
    hidden = [
        each.name for each in (*world.sites, *world.npcs, *world.factions) if not getattr(each, "about", None)
    ]
    for document, secrets in ((world, hidden), (village, [each.name for each in village.npcs])):
        shown = render(document, form, player_map=True)
        shown = shown if isinstance(shown, str) else shown.decode()
        assert not [each for each in (*secrets, "hush-hush", 'href="#', "Lair", "Dungeon") if each in shown]
    # Nor does the drawing depend on what is hidden.
    moved = edit(world, set={"s3.hex": world.sites[-1].hex, f"{world.sites[-1].id}.hex": world.sites[2].hex})
    assert render(moved, form, player_map=True) == render(world, form, player_map=True)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_town_takes_one_spread_and_a_person_one_card(variant):
    size = ("village", "town", "ward")[VARIANTS.index(variant) % 3]
    assert len(pages(render(town(variant=variant, size=size), "pdf", paper="letter"))) == 2
    html = render(roll_npcs(rules_for(variant), seed="cards", count=40), "html", layout="card")
    assert html.count("<article") == 40


def folder(tmp_path, **files):
    for name, text in files.items():
        Path(tmp_path, name.replace("_", "-") + (".toml" if name == "rules" else ".md")).write_text(
            text, encoding="utf-8"
        )
    return load_rules(modules=[tmp_path])


def test_a_folder_replaces_or_extends_a_table_even_with_a_plain_list(tmp_path):
    rules = folder(
        tmp_path,
        npc_manners="- Hums.\n- Winks.\n",
        more_npc_trades="- beekeeper’s ghost\n",
        town_troubles="- {someone} has moles.\n- {ruler} has voles.\n",
    )
    assert {each.manner for each in roll_npcs(rules, count=4).npcs} == {"Hums.", "Winks."}
    assert len(rules.tables.rows("npc-trades")) == len(rules_for().tables.rows("npc-trades")) + 1
    village = roll_town(rules, seed="a")
    assert any(village.about.trouble.text.startswith(each.name) for each in village.npcs)


@pytest.mark.slow
def test_each_table_may_be_a_plain_list_or_be_removed(tmp_path):
    names = [each for each in rules_for().tables.names() if each.startswith(("npc-", "town-", "region-"))]
    plain, bare = tmp_path / "plain", tmp_path / "bare"
    plain.mkdir(), bare.mkdir()
    removed = [f"tables.{each}" for each in names if each != "npc-trades"] + [
        "factions",
        "mysteries",
        "themes",
    ]
    for rules in (
        folder(plain, **{each: f"- First {each}\n- Second {each}\n" for each in names}),
        folder(bare, rules=f"remove = {removed!r}"),
    ):
        world = reroll(roll_region(rules, seed="a", radius=2), "all", rules=rules)
        assert world.npcs[0].name in render(world, "html")


@pytest.mark.slow
def test_a_folder_brings_its_own_mystery_and_is_told_of_a_clue_that_cannot_be_placed(tmp_path):
    clue = '{{ text = "So.", clues = [{{ kind = "testimony", at = "{}", text = "{{witness}} saw." }}] }}'
    text = 'remove = ["mysteries"]\n[mysteries.own]\nname = "Who Took It"\n'
    text += 'problem = "Gone."\ntruth = "{culprit} did."\n'
    rules = folder(
        tmp_path,
        rules=text + "".join(f"{each} = {clue.format('town')}\n" for each in ("who", "why", "where")),
    )
    world = roll_region(rules, seed="a", radius=2)
    assert world.mystery.solution == f"{things_by_id(world)[world.mystery.culprit].name} did."
    assert "Who Took It" in render(world, "html")
    with pytest.raises(HackpressError, match=r"line 6: .*needs a witness"):
        folder(
            tmp_path,
            rules=text + "".join(f"{each} = {clue.format('scene')}\n" for each in ("who", "why", "where")),
        )


def test_a_released_folder_with_tables_of_common_names_changes_nothing(tmp_path):
    rules = folder(
        tmp_path, places="Just my notes.\n", weather="- Frogs.\n- Fog.\n", rumors="- None.\n- Some.\n"
    )
    world = roll_region(rules, seed="a", radius=2)
    check_region(world)
    assert world.weather == region(radius=2).weather


def test_our_columns_may_stand_in_any_order_in_a_users_table(tmp_path):
    (tmp_path / "town-troubles.csv").write_text(
        "d1,Worst,Cause,trouble\n1,All leave.,A dam.,The well is dry.\n"
    )
    trouble = roll_town(load_rules(modules=[tmp_path]), seed=1).about.trouble
    assert (trouble.text, trouble.cause, trouble.worst) == ("The well is dry.", "A dam.", "All leave.")
