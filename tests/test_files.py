"""Bytes to text."""

import random
from importlib.resources import files
from pathlib import Path

import pytest

from hackpress.errors import HackpressError
from hackpress.files import decode

WESTERN = "Café crème Zoë’s “orc” – — … 2d6 × ½ £5 Señor Straße à 1 goblin wolf | - , ;"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_are_read_as_they_were_saved(encoding):
    chance, words = random.Random(encoding), WESTERN.split()
    if encoding != "cp1252":
        words += ["Жук", "Řehoř", "竜", "🎲", "−", "Ω"]
    for _ in range(150):
        text = "\n".join(" ".join(chance.choices(words, k=3)) for _ in range(chance.randint(2, 6)))
        assert decode(text.encode(encoding), "t.txt") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_a_copy_of_each_of_our_tables_is_read_rightly(encoding):
    for path in Path(str(files("hackpress.tables"))).rglob("*.md"):
        data = path.read_text(encoding="utf-8").encode(encoding, "replace")
        assert decode(data, path) == data.decode(encoding), path


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(HackpressError, match=r"t\.txt: this is not a text file"):
        decode(b"\x81\x8d\x8f", "t.txt")
