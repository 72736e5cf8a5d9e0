"""What the words above a table say: its die, its name and the job of each column."""

import re
from functools import lru_cache
from math import prod

from ..chance import Dice, DiceError, die
from ..chance import dice as parse_dice

_MAX_HEADER_LENGTH = 400
_POOL = r"\d{0,4}d(?:\d{1,3}(?:,\d{3})+|\d{1,12}|%)(?:k[hl]?\d{0,3})?"
_DICE = rf"(?<![\w{{:])({_POOL}|\d{{1,2}}df)((?: ?[-+−–] ?{_POOL}| ?[-+−–*×x/] ?\d{{1,6}})*)(?![\w}}])"
_STAT_NAME = "(?:hp|hd|ac|ap|armou?r|str|dex|con|int|wis|wil|cha|ml|morale|mv|thac0)"
_STAT = rf"\b\d+ ?{_STAT_NAME}\b|\b{_STAT_NAME}:? ?\d"
_WEAPON = (
    r"(?:\w*(?:sword|axe|hammer|staff)|(?:long|short|cross)?bow|dagger|knife|blade|spear|pike|lance|halberd|mace|"
    r"club|cudgel|flail|whip|sling|javelin|rapier|scimitar|trident|scythe|pistol|musket|rifle|bite|sting|beak|"
    r"slam|gore|kick|punch|touch|tail|(?:claw|fang|talon|tusk|horn|fist|tentacle|pincer|jaw)s?|teeth|hooves)"
)
_DAMAGE = (
    rf"\b(?:{_WEAPON}(?: [x×]\d)?|dmg|atk|att|deals)[:,]? ?[(\[]?{_DICE}"
    rf"|\b(?:damage|attacks?): ?{_DICE}|(?<!^){_DICE} (?:\w+ )?(?:damage|dmg)\b"
)


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLL_WORDS = _word_set("roll rolls rolled die dice d range throw total percentile")
_COUNTER_WORDS = _word_set("# no nr num number n id index row entry result")
_WEIGHT_WORDS = _word_set(
    "weight weights weighting wt chance chances odds frequency freq probability likelihood"
)
_MEASURE_WORDS = _word_set(
    "level levels lvl lv hd hp ac xp cr rank tier year date age cost price value gp coins page pg score qty "
    "quantity amount count str dex con int wis cha stat modifier bonus distance size session chapter step"
)
_NOTE_WORDS = _WEIGHT_WORDS | _word_set(
    "note notes comment comments page pg source tags fits id # no number qty hd"
)
_GENERIC_WORDS = _word_set("result results text entry entries description outcome value column")
_LIST_HEADERS = _GENERIC_WORDS | _word_set(
    "name names item items thing things encounter encounters event events creature creatures monster "
    "monsters rumor rumors rumour rumours effect effects loot treasure option options title"
)
_TERRAIN_WORDS = _word_set(
    "arctic badland barren beach bog cave cavern city clear coast coastal crypt desert dungeon farm farmland "
    "fen field forest glacier grassland heath highland hill inhabited island jungle lake marsh moor mountain "
    "ocean plain river road ruin rural savanna sea settled settlement sewer steppe swamp taiga town tundra "
    "underground underwater urban village waste wasteland wetland wild wilderness wood woodland "
    "day night spring summer autumn fall winter"
)


def strip_emphasis(text: str) -> str:
    """Return a header or title without its Markdown emphasis."""
    return text.replace("**", "").replace("`", "").strip("*_ \t")


@lru_cache(maxsize=512)
def _normalize_header(header: str) -> str:
    return strip_emphasis(header[:_MAX_HEADER_LENGTH]).lower().partition("(")[0].strip(" .:")


def dice_in(text: str) -> list[Dice]:
    """Return the dice that a text names, in order. Each sum is followed by its first term alone."""
    text = strip_emphasis(text[:_MAX_HEADER_LENGTH]).lower().replace("dice:", "dice: ")
    if re.fullmatch(r"\d{0,4}[dw]\d{1,12}", text):
        expressions = [text.replace("w", "d")]
    elif re.search(r"d[\d%]|\ddf", text):
        expressions = [part for found in re.finditer(_DICE, text) for part in (found[0], found[1])]
    else:
        expressions = ["d%"] if "percentile" in text else []
    return [found for part in dict.fromkeys(expressions) if (found := _parse_table_dice(part))]


def _parse_table_dice(text: str) -> Dice | None:
    text = re.sub(r"(?<!\d)1d(?!f)", "d", text.replace(" ", "").replace(",", "").replace("d%", "d100"))
    if text[0] == "d" and text[1:].isdigit() and text not in ("d66", "d666"):
        sides = 100 if text == "d00" else int(text[1:])
        return die(sides) if sides else None
    try:
        found = parse_dice(text.replace("−", "-").replace("–", "-").replace("df", "dF"))
    except DiceError:
        return None
    outcomes = prod(pool.number * pool.sides**pool.digits for pool in found.pools)
    return found if (outcomes <= 10_000 and found.number <= 10) or has_no_gaps(found) else None


def has_no_gaps(dice: Dice) -> bool:
    """Return whether every total from the lowest to the highest can come up."""
    return all(pool.digits == 1 for pool in dice.pools) and not set(dice.text) & set("*×x/")


def is_stat_line(text: str) -> bool:
    """Return whether a line gives a creature's numbers, as in "5 HP, 13 STR" or "HD 2, bite d6"."""
    stats = re.findall(_STAT, strip_emphasis(text[:_MAX_HEADER_LENGTH]), re.I)
    return len(stats) > 1 or (bool(stats) and bool(re.search("[,;|·]", text)) and "roll" not in text.lower())


def without_damage(text: str) -> str:
    """Return a line without the dice that are no table's: a stat line's, a weapon's and those of damage."""
    if is_stat_line(text):
        return ""
    return re.sub(_DAMAGE, "", strip_emphasis(text[:_MAX_HEADER_LENGTH]), flags=re.I)


def dice_in_title(title: str) -> list[Dice]:
    """Return the dice that a title gives as its table's own: "d6 Smells" or "Smells (d6)"."""
    if not re.search(r"d[\d%]|\ddf", title[:_MAX_HEADER_LENGTH], re.I):
        return []
    text = without_damage(title).lower().rstrip(".:)] ")
    found = re.match(rf"(?:roll |dice: ?|[(\[])?{_DICE}", text) or re.search(rf"{_DICE}(?: table)?$", text)
    return dice_in(found[0]) if found else []


def strip_dice(title: str) -> str:
    """Return a title without its die."""
    name = strip_emphasis(title).rstrip(": ")
    if len(name) <= _MAX_HEADER_LENGTH and dice_in_title(name):
        die_part = rf"[(\[]?(?:roll (?:an? )?|dice: ?)?{_DICE}[)\]]?"
        name = re.sub(rf"^{die_part}[\s:.,–—-]*|[\s:,–—-]*{die_part}$", "", name, count=1, flags=re.I)
    return " ".join(strip_emphasis(name).split())


def is_roll_header(header: str) -> bool:
    """Return whether a header says that its column holds rolls."""
    word = _normalize_header(header)
    if not word or len(word) > 30:
        return False
    if word in _ROLL_WORDS or word in ("die roll", "dice roll", "die result", "dice result", "roll range"):
        return True
    return bool(re.match(r"(?:roll|dice|die)?[: ]*\d*[dw][\d%f]", word) and dice_in(header))


def is_counter_header(header: str) -> bool:
    return _normalize_header(header) in _COUNTER_WORDS


def is_weight_header(header: str) -> bool:
    return (
        _normalize_header(header) == "%"
        or _normalize_header(header).strip("% ") in _WEIGHT_WORDS
        or _normalize_header(header) == "percent"
    )


def is_measure_header(header: str) -> bool:
    """Return whether a column's numbers count something, as levels and prices do, and so are no rolls."""
    words = _normalize_header(header).split()
    return bool(words) and words[-1] in _MEASURE_WORDS and not dice_in(header)


def is_terrain_header(header: str) -> bool:
    """Return whether a header is a terrain, a season or a dungeon level, which gets a table of its own."""
    words = _normalize_header(header).replace("/", " ").replace(",", " ").split()
    if len(words) == 2 and words[0] in ("level", "levels", "lvl", "depth", "tier") and words[1][0].isdigit():
        return True
    return 0 < len(words) <= 3 and any(
        word.removesuffix("s") in _TERRAIN_WORDS for word in (words[0], words[-1])
    )


def is_generic_header(header: str) -> bool:
    return _normalize_header(header).rstrip("0123456789 ") in _GENERIC_WORDS


def put_result_first(header: list[str], columns: list[int]) -> list[int]:
    """Return the columns with the result's in front: the one so headed, or else the first not of notes."""
    headed = [column for column in columns if _normalize_header(header[column]) in ("result", "results")]
    result = (
        headed
        or [column for column in columns if _normalize_header(header[column]) not in _NOTE_WORDS]
        or columns
    )[0]
    return [result, *(column for column in columns if column != result)]


def is_list_header(line: str) -> bool:
    return _normalize_header(line) in _LIST_HEADERS
