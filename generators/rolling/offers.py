"""The choices that a character has at their next level, and what to say of one that found no room."""

from typing import NamedTuple

from ..errors import OptionError, mention
from ..mechanics import advancement_of
from ..mechanics.training import specialty_rule
from ..model.character import Character
from ..model.rulebook import Rulebook
from ..rules import Rules
from . import picks
from .choices import Choice, Choices, legal_choices, refusal


class Alternative(NamedTuple):
    choose: str  # As --choose takes it.
    name: str
    text: str = ""


class Question(NamedTuple):
    """One thing that a player may decide, where the dice otherwise would."""

    prompt: str
    alternatives: list[Alternative]
    most: int = 1


def next_level_choices(rules: Rules, character: Character) -> list[Choice]:
    """Return the spells, talents, specialties and stats that are open to a character at their next level."""
    rulebook = rules.rulebook
    known_spells = {spell.name for spell in character.spells}
    groups = {*rulebook.making.talents, *picks.picks_at(rulebook, character, character.level + 1)}
    can_rise = {each.name: each for each in character.specialties if each.level < rulebook.training.most}
    effects = [
        spell
        for each in can_rise.values()
        for spell in rulebook.spells.get(specialty_rule(rulebook, each).spells, {}).values()
        if spell.level == each.level + 1
    ]
    casting = rulebook.class_of(character.class_).casting
    own_list = casting.spells if casting and (casting.per_level or casting.slots) else ""

    def is_open(choice: Choice) -> bool:
        if choice.category == "spell":
            is_listed = choice.value in effects or choice.value in rulebook.spells.get(own_list, {}).values()
            return is_listed and choice.name not in known_spells
        if choice.category == "talent":
            return rulebook.features[choice.value].group in groups and picks.is_open(
                rulebook, character, choice.value, by_choice=True
            )
        if choice.category == "specialty":
            return choice.name in can_rise and advancement_of(rulebook).raises_specialties
        return choice.category == "stat"

    return [each for each in legal_choices(rules, character.class_, character.level + 1) if is_open(each)]


def check_next_level(rules: Rules, character: Character, choices: Choices) -> None:
    """Refuse a choice that the class allows, but that this character can't make now."""
    if (choices.origin and not choices.background) or choices.kit:
        raise OptionError(f"{mention('choose')} takes an origin or a kit only for a new character.")
    if choices.background:
        cause = f"{mention('choose')} can't take a background with a new level: {character.name} has one."
        raise OptionError(cause, hint=f"`edit` changes it with {mention('set')} background=TEXT.")
    rulebook, open_choices = rules.rulebook, next_level_choices(rules, character)
    had = {each.name for each in character.spells} | {each.name for each in character.features}
    wanted = [
        *(Choice("spell", spell.name, spell) for spell in choices.spells),
        *(Choice("talent", rulebook.features[key].name, key) for key in choices.talents),
        *(Choice("specialty", rulebook.specialties[key].name, key) for key in choices.specialties),
    ]
    for choice in wanted:
        if choice not in open_choices:
            if choice.category == "specialty":
                reason = (
                    f"{character.name} can only raise a specialty that they have, "
                    f"to {rulebook.training.most} at most"
                )
            elif choice.name in had:
                reason = f"{character.name} has it already"
            elif choice.category == "talent" or not character.specialties:
                reason = f"it is not open to {character.name} at the next level"
            else:
                reason = f"it does not come with the next level of a specialty that {character.name} has"
            raise refusal(
                choice.name, reason, [each.name for each in open_choices if each.category == choice.category]
            )


def starting_specialties(rulebook: Rulebook, choices: Choices) -> list[str]:
    """Take from the choices a new character's specialties: those named, and those that the effects need."""
    wanted = list(choices.specialties)
    for key, rule in rulebook.specialties.items():
        if key not in wanted and any(
            spell in rulebook.spells.get(rule.spells, {}).values() for spell in choices.spells
        ):
            wanted.append(key)
    names = [rulebook.specialties[key].name for key in wanted]
    if len(wanted) > rulebook.training.start:
        cause = (
            f"{mention('choose')} asks for {len(wanted)} specialties, "
            f"and a character starts with {rulebook.training.start}."
        )
        raise OptionError(cause, hint=f"Choose fewer of: {'; '.join(names)}.")
    for place, key in enumerate(wanted):
        earlier = wanted[:place]
        legal = [
            each
            for each in rulebook.specialties
            if each not in earlier and not any(_clash(rulebook, each, one) for one in earlier)
        ]
        if key not in legal:
            rival = next(rulebook.specialties[one].name for one in earlier if _clash(rulebook, key, one))
            raise refusal(
                names[place],
                f"it does not go with {rival}",
                [rulebook.specialties[each].name for each in legal],
            )
    choices.specialties.clear()
    return wanted


def _clash(rulebook: Rulebook, one: str, other: str) -> bool:
    return one in rulebook.specialties[other].excludes or other in rulebook.specialties[one].excludes


def check_all_met(rulebook: Rulebook, character: Character, choices: Choices, taken: Choices) -> None:
    """Refuse a choice for which the rules left no room. `taken` holds the choices as they were at first."""
    if not (choices.spells or choices.talents or choices.specialties or choices.stats):
        return
    groups = (
        (
            rulebook.words.magic.lower(),
            [each.name for each in choices.spells],
            [each.name for each in taken.spells],
        ),
        ("talents", *([rulebook.features[key].name for key in some.talents] for some in (choices, taken))),
        (
            "specialties",
            *([rulebook.specialties[key].name for key in some.specialties] for some in (choices, taken)),
        ),
        ("stats", choices.stats, taken.stats),
    )
    for what, left, named in groups:
        if left:
            stage = advancement_of(rulebook).character_progress(character.level)
            met = len(named) - len(left)
            room = f"room for only {met} of the {len(named)} {what} chosen" if met else "no room for it"
            cause = (
                f"{mention('choose')} can't take {left[0]}: {f'at {stage}, ' if stage else ''}"
                f"the rules and the dice leave {character.name} {room}."
            )
            raise OptionError(cause, hint=f"Choose fewer of: {'; '.join(named)}." if met else "Leave it out.")


def questions(rules: Rules, character: Character) -> list[Question]:
    """Return what to ask a player before their character's next level."""
    rulebook, advancement = rules.rulebook, advancement_of(rules.rulebook)
    found: dict[str, list[Alternative]] = {"spell": [], "talent": [], "specialty": [], "stat": []}
    for category, name, value in next_level_choices(rules, character):
        label, text = name, ""
        if category == "spell":
            label, text = f"{name} ({value.level})" if value.level else name, value.text
        elif category == "talent":
            text = rulebook.features[value].text
        elif category == "specialty":
            text = rulebook.specialties[value].text
        elif category == "stat":
            label = f"{name} {character.stats[name]}"
        found[category].append(Alternative(f"{category}:{name}", label, text))
    character_class, level = rulebook.class_of(character.class_), character.level + 1
    casting = character_class.casting
    if advancement.raises_specialties:
        most = rulebook.advancing.stats_per_adventure
        gains = [*found["specialty"], *found["spell"], *found["stat"]]
        asked = [Question("Raise a specialty, or try to raise an attribute", gains, most)]
    else:
        may_favor = character_class.may_favor if advancement.favors_stats else ()
        favorable = [each for each in found["stat"] if each.choose.removeprefix("stat:") in may_favor]
        asked = [
            Question("Learn", found["spell"], casting.per_level if casting else 1),
            Question("Roll twice for", favorable),
            Question("Raise", found["stat"], advancement.stats_to_choose(level)),
        ]
    talents = sum(pick.count for pick in picks.picks_at(rulebook, character, level).values()) + min(
        1, len(rulebook.making.talents)
    )
    asked.append(Question("Take", found["talent"], talents))
    return [question for question in asked if question.alternatives and question.most]
