"""What the words above a table say: its die, its name and the job of each column."""

import re
from functools import lru_cache
from math import prod

from ..chance import Dice, DiceError, dice, die

_LONGEST = 400
_POOL = r"\d{0,4}d(?:\d{1,3}(?:,\d{3})+|\d{1,12}|%)(?:k[hl]?\d{0,3})?"
_DICE = rf"(?<![\w{{:])({_POOL}|\d{{1,2}}df)((?: ?[-+−–] ?{_POOL}| ?[-+−–*×x/] ?\d{{1,6}})*)(?![\w}}])"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLL = _words("roll rolls rolled die dice d range throw total percentile")
_COUNTER = _words("# no nr num number n id index row entry result")
_WEIGHT = _words("weight weights weighting wt chance chances odds frequency freq probability likelihood")
_MEASURE = _words(
    "level levels lvl lv hd hp ac xp cr rank tier year date age cost price value gp coins page pg score qty "
    "quantity amount count str dex con int wis cha stat modifier bonus distance size session chapter step"
)
_ASIDES = _WEIGHT | _words("note notes comment comments page pg source tags fits id # no number qty hd")
_GENERIC = _words("result results text entry entries description outcome value column")
_LIST_HEADERS = _GENERIC | _words(
    "name names item items thing things encounter encounters event events creature creatures monster "
    "monsters rumor rumors rumour rumours effect effects loot treasure option options title"
)
_PLACES = _words(
    "arctic badland barren beach bog cave cavern city clear coast coastal crypt desert dungeon farm farmland "
    "fen field forest glacier grassland heath highland hill inhabited island jungle lake marsh moor mountain "
    "ocean plain river road ruin rural savanna sea settled settlement sewer steppe swamp taiga town tundra "
    "underground underwater urban village waste wasteland wetland wild wilderness wood woodland "
    "day night spring summer autumn fall winter"
)


def plain(text: str) -> str:
    """A header or title without its Markdown emphasis."""
    return text.replace("**", "").replace("`", "").strip("*_ \t")


@lru_cache(maxsize=512)
def _word(header: str) -> str:
    return plain(header[:_LONGEST]).lower().partition("(")[0].strip(" .:")


def dice_in(text: str) -> list[Dice]:
    """The dice that some words name, in order. Each sum is followed by its first term alone."""
    text = plain(text[:_LONGEST]).lower()
    if re.fullmatch(r"\d{0,4}[dw]\d{1,12}", text):
        written = [text.replace("w", "d")]
    elif re.search(r"d[\d%]|\ddf", text):
        written = [part for found in re.finditer(_DICE, text) for part in (found[0], found[1])]
    else:
        written = ["d%"] if "percentile" in text else []
    return [found for part in dict.fromkeys(written) if (found := _table_dice(part))]


def _table_dice(text: str) -> Dice | None:
    text = re.sub(r"(?<!\d)1d", "d", text.replace(" ", "").replace(",", "").replace("d%", "d100"))
    if text[0] == "d" and text[1:].isdigit() and text not in ("d66", "d666"):
        sides = 100 if text == "d00" else int(text[1:])
        return die(sides) if sides else None
    if text.endswith("df") and text[:-2].isdigit():
        text = f"{text[:-2]}d3-{2 * int(text[:-2])}"
    try:
        found = dice(text.replace("−", "-").replace("–", "-"))
    except DiceError:
        return None
    outcomes = prod(pool.number * pool.sides**pool.digits for pool in found.pools)
    return found if (outcomes <= 10_000 and found.number <= 10) or is_unbroken(found) else None


def is_unbroken(rolled: Dice) -> bool:
    """Whether every total from the least to the most can come up."""
    return all(pool.digits == 1 for pool in rolled.pools) and not set(rolled.text) & set("*×x/")


def title_dice(title: str) -> list[Dice]:
    """The dice that a title gives as its table's own: "d6 Smells" or "Smells (d6)"."""
    text = plain(title[:_LONGEST]).lower().rstrip(".:)] ")
    if not re.search(r"d[\d%]", text):
        return []
    found = re.match(rf"(?:roll |dice: ?|[(\[])?{_DICE}", text) or re.search(rf"{_DICE}(?: table)?$", text)
    return dice_in(found[0]) if found else []


def name_in(title: str) -> str:
    """A title without its die."""
    name = plain(title).rstrip(": ")
    if len(name) <= _LONGEST and title_dice(name):
        die_part = rf"[(\[]?(?:roll (?:an? )?|dice: ?)?{_DICE}[)\]]?"
        name = re.sub(rf"^{die_part}[\s:.,–—-]*|[\s:,–—-]*{die_part}$", "", name, count=1, flags=re.I)
    return " ".join(plain(name).split())


def names_rolls(header: str) -> bool:
    """Whether a header says that its column holds rolls."""
    word = _word(header)
    if not word or len(word) > 30:
        return False
    if word in _ROLL or word in ("die roll", "dice roll", "die result", "dice result", "roll range"):
        return True
    return bool(re.match(r"(?:roll|dice|die)?[: ]*\d*[dw][\d%f]", word) and dice_in(header))


def names_counter(header: str) -> bool:
    return _word(header) in _COUNTER


def names_weights(header: str) -> bool:
    return _word(header) == "%" or _word(header).strip("% ") in _WEIGHT or _word(header) == "percent"


def names_measure(header: str) -> bool:
    """Whether a column's numbers count something, as levels and prices do, and so are no rolls."""
    words = _word(header).split()
    return bool(words) and words[-1] in _MEASURE and not dice_in(header)


def names_place(header: str) -> bool:
    """Whether a header is a terrain, a season or a dungeon level, which gets a table of its own."""
    words = _word(header).replace("/", " ").replace(",", " ").split()
    if len(words) == 2 and words[0] in ("level", "levels", "lvl", "depth", "tier") and words[1][0].isdigit():
        return True
    return 0 < len(words) <= 3 and any(word.removesuffix("s") in _PLACES for word in (words[0], words[-1]))


def is_generic(header: str) -> bool:
    return _word(header).rstrip("0123456789 ") in _GENERIC


def result_first(header: list[str], columns: list[int]) -> list[int]:
    """Columns with the result's in front: the one so headed, or else the first that is no aside."""
    headed = [at for at in columns if _word(header[at]) in ("result", "results")]
    result = (headed or [at for at in columns if _word(header[at]) not in _ASIDES] or columns)[0]
    return [result, *(at for at in columns if at != result)]


def heads_a_list(line: str) -> bool:
    return _word(line) in _LIST_HEADERS
