import pytest

from hackpress.cli.head_start import workers_wanted


@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("character", 1),
        ("character --count 2 -o two.pdf", 1),
        ("character --count=6", 2),
        ("deck", 2),
        ("zine zine.md -o zine.html -o zine.pdf", 2),
        ("deck -o deck.json", 0),
        ("party -o -", 0),
        ("deck --help", 0),
        ("roll 3d6", 0),
    ],
)
def test_workers_start_early_only_for_pages(command, count):
    assert workers_wanted(command.split()) == count
