"""The blocks of people, towns and regions, and the links and floating pictures that they brought."""

import io
import re

import pikepdf
import pytest

import hackpress
from support import pages, squeezed

TOWN = "town --seed m"


def test_two_blocks_keep_their_links_apart_and_each_building_leads_to_its_entry(desk):
    body = desk.body(desk.block(TOWN) * 2 + "\n::: note" + desk.block(TOWN) + ":::\n")
    ids = re.findall(' id="([^"]+)"', body)
    assert len(ids) == len(set(ids))
    assert set(re.findall('href="#([^"]+)"', body)) <= set(ids)
    places = hackpress.roll_town(hackpress.load_rules(), seed="m").places
    spots = re.findall('class="map-link" href="#([^"]+)"', body)
    assert len(set(spots)) == 3 * len(places)
    for number, place in enumerate(places, 1):
        entry = body.partition(f'id="_block-2-to-{place.id}"')[2].partition("</h3>")[0]
        assert f"{number}. {place.name}" in entry


@pytest.mark.slow
def test_a_frozen_region_and_a_saved_one_print_as_the_block_did(desk):
    source = desk.block("region --radius 2 --seed m")
    rolled = desk.md(source, "--freeze").partition("Made with")[0]
    assert desk.md(None).partition("Made with")[0] == rolled
    region = hackpress.roll_region(hackpress.load_rules(), seed="m", radius=2)
    hackpress.save(region, desk.folder / "r.json")
    assert desk.md(desk.block("render r.json")).partition("Made with")[0] == rolled
    assert "p. 00" not in rolled.replace("\N{NO-BREAK SPACE}", " ")
    for_players = desk.body(desk.block("render r.json --player-map"))
    assert "<svg" in for_players
    assert not [each for each in region.sites if not each.about and each.name.split()[-1] in for_players]


@pytest.mark.slow
def test_a_region_block_gives_true_pages_and_its_links_work(desk):
    pdf = desk.pdf("Before.\n\n\\page\n" + desk.block("region --radius 2 --seed m"))
    texts, region = pages(pdf), hackpress.roll_region(hackpress.load_rules(), seed="m", radius=2)
    whole, checked = " ".join(texts), 0
    for site in (each for each in region.sites if not (each.about or each.dungeon)):
        for page in re.findall(rf"{re.escape(site.name[4:])} \({site.hex}, p\. (\d+)\)", whole):
            assert squeezed(f"{site.hex} {site.name[:12]}") in squeezed(texts[int(page) - 1])
            checked += 1
    assert checked > 10
    assert "p. 00" not in whole
    with pikepdf.open(io.BytesIO(pdf)) as document:
        links = [link for page in document.pages for link in page.get("/Annots", [])]
        assert len(links) > checked
        assert all("/Dest" in link for link in links)


def test_a_link_takes_its_page_into_its_brackets_or_goes_without(desk):
    source = (
        '# Mudby\n\n[A (0204)](#mudby), [B](#mudby "no page"), [C (old)](#mudby), [D (7)](#mudby "no page").'
    )
    (text,) = pages(desk.pdf(f"---\ntitle: T\ncover: false\ndrop-caps: false\n---\n{source}"))
    assert "A (0204, p. 1), B, C (old) (p. 1), D (7)." in text


@pytest.mark.slow
def test_a_link_in_italics_is_not_cut_at_the_end_of_a_line(desk):
    lines = "\n\n".join(f'*{"Go on. " * 8}{"i " * shift}to [Xqzzyqx](#m "no page").*' for shift in range(24))
    assert (
        " ".join(pages(desk.pdf(f"---\ntitle: T\ncover: false\n---\n# M\n\n{lines}"))).count("Xqzzyqx") == 24
    )


@pytest.mark.parametrize(("mark", "page"), [("", 1), (" .float", 0)])
@pytest.mark.slow
def test_text_moves_up_past_a_floating_picture_that_does_not_fit(desk, mark, page):
    desk.picture("tall.png", (900, 1300))
    before, after = "Before. " * 200, "\n\n".join(f"After{number}. " * 30 for number in range(20))
    picture = f'![](tall.png "Tall"){{height=130mm{mark}}}'
    texts = pages(desk.pdf(f"---\ntitle: T\ncover: false\n---\n{before}\n\n{picture}\n\n{after}"))
    assert ("After0." in texts[page], "Tall" in texts[1]) == (True, True)
    assert " ".join(texts).count("After19.") == 30
