"""The keys of a rules file, beyond `SavedRules`: what only rolling needs."""

from typing import Annotated, Literal

from msgspec import Meta

from ..maps.plan import Furniture
from ..validation import DiceText, Formula, NonNegative, Percent, Positive, Signed
from .mechanics_rules import SmallCount, SpellEffect
from .plots import FactionRule, MysteryRule
from .rule import Rule
from .saved_rules import SavedRules
from .tone import Tone, ToneChoice

Mind = Literal["speaking", "animal", "mindless"]
Texts = Annotated[tuple[str, ...], Meta(min_length=1)]


class FolderInfo(Rule, frozen=True, kw_only=True):
    """What a folder says of itself. These keys are not merged."""

    name: str = ""
    credit: str = ""
    about: str = ""
    extends: str = ""
    includes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    extend_tables: tuple[str, ...] = ()


class RollAfterHighStat(Rule, frozen=True, kw_only=True):
    at_least: Signed
    roll: DiceText


class CharacterCreation(Rule, frozen=True, kw_only=True):
    stats: DiceText
    after_high: RollAfterHighStat | None = None
    swap: bool = False
    purse: Formula = Formula("0")
    free_hands: Literal[1, 2] = 1
    backgrounds: str = "backgrounds"
    talents: tuple[str, ...] = ()
    later_purse: Formula | None = None  # For each level above the first, if it is not the same again.
    shops_from_level: NonNegative = 1  # 0 is never.
    buys: tuple[str, ...] = ()  # All that a pregen buys, if not a whole outfit.


class Kit(Rule, frozen=True, kw_only=True):
    """Starting gear. A character takes one of the kits that are open to them."""

    name: str
    classes: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    purse: Formula | None = None


TABLE_PREFIX = "table:"


def kit_options(entry: str) -> list[str]:
    """Return the gear ids, tags and tables of which an entry in a kit gives one."""
    return [option.strip() for option in entry.split(" or ")]


class SpellRule(Rule, frozen=True, kw_only=True):
    name: str
    text: str
    level: Positive | None = None
    icon: str = ""
    effect: SpellEffect | None = None


class ReactionRule(Rule, frozen=True, kw_only=True):
    id: str
    name: str
    again: bool = False
    hostile: bool = False  # Whether a creature that ends with it may have one of its hungers for a want.
    up_to: Signed | None = None  # The highest roll that gives it. With none, it has one roll.
    more: DiceText | None = None  # How many come when it calls for help, if not up to as many again.


class Mostly(Rule, frozen=True, kw_only=True):
    """The tag that so many in a hundred of a habitat's creatures have."""

    tag: str
    share: Percent = 75


class EncounterRules(Rule, frozen=True, kw_only=True):
    habitats: Texts
    distraction_one_in: NonNegative
    hd_below: NonNegative
    hd_above: NonNegative
    group_hd: NonNegative
    group_hd_per_level: NonNegative
    mixed_one_in: NonNegative = 0
    mostly: dict[str, Mostly] = {}
    distances: Texts
    reactions: Annotated[tuple[ReactionRule, ...], Meta(min_length=1)]
    reaction_dice: DiceText | None = None


class LootRules(Rule, frozen=True, kw_only=True):
    coins_per_hd: DiceText
    hoard_per_level: DiceText
    magic: Percent
    magic_per_level: Percent
    coins_each: DiceText | None = None  # For each creature, in place of `coins_per_hd`.


class Rulebook(SavedRules, frozen=True, kw_only=True):
    tone: ToneChoice = "mixed"
    house: dict[str, str] = {}
    terms: dict[str, str] = {}
    counted_uses: dict[str, NonNegative] = {}
    making: CharacterCreation
    kits: dict[str, Kit] = {}
    spells: dict[str, dict[str, SpellRule]] = {}
    encounters: EncounterRules
    loot: LootRules


def pickable_groups(rulebook: Rulebook) -> set[str]:
    """Return the groups of features that a talent, a pick or a grant offers."""
    granted = {group for rule in rulebook.features.values() for group in rule.grants}
    return {*rulebook.making.talents, *rulebook.picks, *granted}


class Attack(Rule, frozen=True, kw_only=True):
    name: str
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    damage: DiceText


class Special(Rule, frozen=True, kw_only=True):
    name: str = ""
    text: str
    house: bool = False
    save: str = ""
    attack: str = ""
    when: Literal["hit", "turn"] = "hit"
    needs: Literal["magic", "silver"] | None = None
    magic_works: bool = True
    bonus: SmallCount = 0


class CreatureLoot(Rule, frozen=True, kw_only=True):
    name: str
    value: NonNegative = 0
    text: str = ""
    tone: Tone | None = None  # With none, it suits both.


class CreatureTexts(Rule, frozen=True, kw_only=True):
    """What may be said of a creature in one tone."""

    looks: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()
    hungers: tuple[str, ...] = ()  # Wants at the party's expense, which go only with a hostile reaction.
    signs: tuple[str, ...] = ()
    doing: tuple[str, ...] = ()


class Creature(Rule, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1)]
    plural: str = ""
    icon: str = ""
    hd: DiceText
    mind: Mind = "speaking"
    habitats: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    number: DiceText = DiceText("d6")
    money: bool = False
    hp: DiceText | None = None
    weight: str = ""
    armor: NonNegative | None = None
    stats: dict[str, NonNegative] = {}
    wears: tuple[str, ...] = ()
    look: str = ""
    wants: str = ""
    signs: tuple[str, ...] = ()
    doing: tuple[str, ...] = ()
    wry: CreatureTexts | None = None
    grim: CreatureTexts | None = None
    loot: tuple[CreatureLoot, ...] = ()
    attacks: tuple[Attack, ...] = ()
    specials: tuple[Special, ...] = ()


class GroupMember(Rule, frozen=True, kw_only=True):
    creature: str
    number: DiceText | None = None
    mount: bool = False  # There is one for each of the member before.
    name: str = ""
    hd: DiceText | None = None


class MixedGroup(Rule, frozen=True, kw_only=True):
    """Creatures that are met together, the leader first. The texts say how they stand to each other."""

    members: Annotated[tuple[GroupMember, ...], Meta(min_length=2, max_length=6)]
    habitats: tuple[str, ...] = ()
    text: str = ""
    wry: str = ""
    grim: str = ""


class RoomType(Rule, frozen=True, kw_only=True):
    name: str
    text: str
    size: Literal["small", "middling", "large"] = "middling"
    furniture: Furniture = "none"


class ThemeBoss(Rule, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1)]
    role: str = ""
    wants: str = ""
    tactic: str = ""
    deal: str = ""  # A way past without a fight.


class Scheme(Rule, frozen=True, kw_only=True):
    """What a site's holders are up to."""

    text: str
    room: str = ""  # The name of the room where the boss is found.
    doing: tuple[str, ...] = ()  # The first is done in that room, and the rest elsewhere.
    boss: ThemeBoss | None = None


class ThemePrize(Rule, frozen=True, kw_only=True):
    name: str
    value: NonNegative | None = None
    text: str = ""  # Its power or its use.


class ThemeActivities(Rule, frozen=True, kw_only=True):
    """What any creature may be doing in such a site, by its mind."""

    speaking: tuple[str, ...] = ()
    animal: tuple[str, ...] = ()
    mindless: tuple[str, ...] = ()


class DungeonTheme(Rule, frozen=True, kw_only=True):
    tone: Tone | None = None  # With none, it suits both.
    habitats: tuple[str, ...] = ()
    natural: Percent = 0
    names: Texts
    was: Texts
    creatures: tuple[str, ...] = ()
    holders: Annotated[tuple[str | Scheme, ...], Meta(min_length=1)]
    bosses: tuple[ThemeBoss, ...] = ()  # Each suits any scheme.
    doing: ThemeActivities = ThemeActivities()
    hooks: Texts
    prizes: Annotated[tuple[str | ThemePrize, ...], Meta(min_length=1)]
    true_rumors: Texts
    false_rumors: Texts
    keys: Texts
    entrances: Annotated[tuple[RoomType, ...], Meta(min_length=1)]
    rooms: Annotated[tuple[RoomType, ...], Meta(min_length=1)]
    dressing: Texts


class World(Rule, frozen=True, kw_only=True):
    """Creatures, themes, factions and mysteries. They are large, so they are not read to roll a character."""

    creatures: dict[str, Creature] = {}
    themes: dict[str, DungeonTheme] = {}
    groups: dict[str, MixedGroup] = {}
    factions: dict[str, FactionRule] = {}
    mysteries: dict[str, MysteryRule] = {}
