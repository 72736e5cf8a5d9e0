import base64
from pathlib import Path

import pytest

NET = "2d6 Net\n2-6 Weed\n7 {2d1} eels\n8-12 A boot\n"
BEASTS = "Name,HD,Mind,Damage,Special\nEcho Moth,1,animal,1d4 bite,It repeats words.\n"


def upload(app, name, data):
    return app("tables.upload", name=name, data=base64.b64encode(data).decode())["file"]


def test_a_paste_overwrites_nothing_and_is_shown_with_its_odds(app):
    assert [app("tables.paste", text=NET, name="../Net")["file"] for _ in "12"] == ["net.txt", "net-2.txt"]
    assert app("tables.list")["files"] == ["net-2.txt", "net.txt"]
    (table,) = app("tables.show", file="net.txt")["tables"]
    assert [row["chance"] * 36 for row in table["rows"]] == pytest.approx([15, 6, 15])
    rolled = app("tables.roll", file="net.txt", part=table["part"])
    assert rolled["text"] == ("Weed" if rolled["roll"] < 7 else "2 eels" if rolled["roll"] == 7 else "A boot")


def test_rows_that_only_a_modifier_reaches_have_no_chance(app):
    Path("mood.md").write_text(
        "| d4 | Mood |\n|-|-|\n| 0 or less | A |\n| 1-3 | B |\n| 4 | C |\n| 5+ | D |\n"
    )
    rows = app("tables.show", file="mood.md")["tables"][0]["rows"]
    assert [(row["rolls"], row["chance"]) for row in rows] == [
        ("0 or less", 0),
        ("1–3", 0.75),
        ("4", 0.25),
        ("5+", 0),
    ]


def test_an_error_has_its_line_and_a_correction_needs_the_revision(app):
    file = upload(app, "C:\\notes\\Café.csv", "d4;Dish\r\n1-2;Crêpe\r\n2-4;Stew\r\n".encode("cp1252"))
    shown = app("tables.show", file=file)
    faults = shown["problems"] + [each for table in shown["tables"] for each in table["problems"]]
    assert (faults[0]["file"], faults[0]["line"]) == ("Café.csv", 3)
    text = shown["text"].replace("2-4", "3-4")
    app("tables.save", file=file, text=text, revision=shown["revision"])
    assert app("tables.show", file=file)["tables"][0]["rows"][0]["cells"] == ["Crêpe"]
    assert app.refused("tables.save", file=file, text="x", revision=shown["revision"])["code"] == "conflict"
    assert app("tables.keep_copy", file=file, text="x") == {"file": "Café-2.csv"}
    assert "can be read" in app.refused("tables.upload", name="hackpress.toml", data="")["text"]


@pytest.mark.slow
def test_a_bestiary_of_any_name_joins_the_game(app):
    file = app("tables.paste", text=BEASTS.replace(",", "\t"), name="beasts")["file"]
    shown = app("tables.show", file=file)
    assert shown["creatures"][0]["stats"][0] == ["HD", "1"] and not shown["problems"]
    used = app("tables.use", file=file, stem="bestiary", game={"modules": []})
    assert used["game"] == {"modules": ["homebrew"]}
    assert app("games.list", modules=["homebrew"])["game"]["modules"] == ["homebrew"]
    assert "echo-moth" in app.workspace.request({"modules": ("homebrew",)}).rules.world.creatures
    assert app("tables.use", file=file, stem="bestiary", game=used["game"]) == used
    other = upload(app, "more.csv", BEASTS.replace("Echo", "Ash").encode())
    assert app("tables.use", file=other, stem="bestiary")["file"] == "homebrew-2/bestiary.csv"


def test_a_table_that_would_break_the_game_is_not_left_in_it(app):
    Path("odd.txt").write_text("d2 Odd\n1 A\n2 {table:nowhere}\n")
    assert "nowhere" in app.refused("tables.use", file="odd.txt", stem="trinkets")["text"]
    assert not Path("homebrew").exists()
    Path("net.txt").write_text(NET)
    app("tables.use", file="net.txt", stem="more-trinkets")
    assert (
        app.workspace.request({"modules": ("homebrew",)}).rules.tables.find("trinkets").rows[-1].text
        == "A boot"
    )


def test_nothing_outside_the_folder_is_read(app):
    Path("../secret.txt").write_text("d2 Secret\n1 Hush\n2 Hush\n")
    Path("link.txt").symlink_to("../secret.txt")
    for name in ("../secret", "link", "secret", "link#secret"):
        Path("thief.txt").write_text(f"d2 Thief\n1 {{table:{name}}}\n2 {{table:{name}}}!\n")
        assert app("tables.show", file="thief.txt")["tables"][0]["problems"]
        assert "Hush" not in app.refused("tables.roll", file="thief.txt", part="1")["text"]
    for file in ("../secret.txt", "link.txt"):
        assert "outside" in app.refused("tables.show", file=file)["text"]
        values = {"names": [f"{file}#secret#"]}
        assert (
            "outside" in app.refused("document.create", command="tables show", game={}, values=values)["text"]
        )
