"""From the numbers on sheets and stat blocks to fighters."""

from dataclasses import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import HackpressError
from ..results.character import Character
from ..results.encounter import Encounter
from ..rules.book import Book, matches
from ..rules.schema import Special
from ..steps import pool_of
from ..views.combat import Piece, Strike, effects, pieces, stat_block, strikes
from ..views.kit import gear_of
from ..views.training import rule_for
from .armor import ARMOR
from .checks import CHECKS
from .fighters import Blow, Check, Hero, Horde, Stance, effort_of, roller
from .health import HEALTH

MOST_A_SIDE = 1_000


def harms(strike: Strike | None, special: Special) -> bool:
    """Whether a weapon, or with None a shield's rim, gets through a special."""
    if special.needs is None or strike is None:
        return special.needs is None
    if special.needs == "silver" and strike.silver:
        return True
    return (special.needs == "magic" or special.magic_works) and strike.magic >= max(1, special.bonus)


class Muster:
    """The rules' kinds of test, health and armor, and both sides drawn up under them."""

    def __init__(self, book: Book, foe: Encounter, stream: Stream) -> None:
        self.book, self.foe, self.stream = book, foe, stream
        self.armor = ARMOR[book.armor.kind](stream)
        self.health = HEALTH[book.health.kind](book, self.armor, stream)
        self.checks = CHECKS[book.tests.kind](book, stream)
        self.number = foe.number or len(foe.hp) or 1
        self._refuse_unplayable()
        self.block = stat_block(book, foe)
        self.saves = [special for special in foe.specials if special.save in book.stats]
        self.horde = self._horde()

    def _refuse_unplayable(self) -> None:
        book, foe = self.book, self.foe
        if book.armor.kind not in self.health.armors or book.tests.kind != self.health.tests:
            raise HackpressError(
                f"rules: health of the kind '{book.health.kind}' needs tests of the kind"
                f" '{self.health.tests}' and armor of the kind '{self.health.armors[0]}' to be fought."
            )
        if foe.kind != "creature" or foe.hd is None:
            raise HackpressError(f"{foe.name} can't be fought: it is not a creature with an 'hd'.")
        for key, value, most in (("number", self.number, MOST_A_SIDE), ("hd", foe.hd, limits.DICE)):
            if value > most:
                cause = f"'{key}' is {value:,}, and a fight can be played with {most:,} at most"
                raise HackpressError(f"{foe.name}: {cause}. Lower it.")

    def _horde(self) -> Horde:
        block, stat = self.block, self.book.combat.melee
        health, sides = self.health.creature(block)
        listed = {attack.name for attack in block.attacks}

        def forced_by(name: str) -> tuple[str, ...]:
            """Where a special's attack is not played as listed, any hit carries it."""
            on_hit = (each for each in self.saves if each.when == "hit")
            return tuple(each.save for each in on_hit if each.attack == name or each.attack not in listed)

        def blow(name: str, count: int, damage: str, plus: int = 0) -> Blow:
            roll, effort = roller(damage, self.stream), effort_of(damage)
            return Blow(stat=stat, attacks=count, roll=roll, plus=plus, saves=forced_by(name), effort=effort)

        if self.health.body_is_damage:
            blows = [Blow(stat=stat, sides=sides, saves=forced_by(""))]
        elif block.attacks:
            blows = [blow(attack.name, attack.count, attack.damage) for attack in block.attacks]
        else:
            blows = [blow("", 1, self.book.combat.damage_die or "0", block.rating)]
        return Horde(
            number=self.number,
            health=roller(health, self.stream),
            sides=sides,
            armor=[self.armor.fresh(piece) for piece in block.pieces],
            resistance=self.health.resistance(dict.fromkeys(self.book.stats, block.attribute)),
            attribute=block.attribute,
            blows=tuple(blows),
            saves=tuple(each.save for each in self.saves if each.when == "turn"),
            effort=effort_of(health) + len(block.pieces),
        )

    def hero(self, character: Character) -> Hero:
        book, stats = self.book, character.stats
        lacking = [f"'{stat}' is missing from its stats" for stat in book.stats if stat not in stats]
        if getattr(character.values, self.health.value) is None:
            lacking.append(f"'{self.health.value}' is missing from its values")
        if lacking:
            raise HackpressError(*(f"{character.name}: {cause}. Add it." for cause in lacking))
        body = self.health.body(character.values)
        worn = sorted(pieces(book, character), key=lambda piece: not piece.is_shield)
        outclassed = max(0, self.block.hd - character.level) if book.combat.powerful_foes else 0
        melee, missile = self._stances(character, worn, outclassed)
        hero = Hero(
            left=body.most,
            guard=[],
            sides=body.sides,
            resistance=self.health.resistance(stats),
            most=body.most,
            ladder=list(body.ladder),
            armor=[self.armor.fresh(piece.protection) for piece in worn],
            melee=melee,
            missile=missile,
            initiative=Check(stats[book.combat.initiative]),
            saves={
                each.save: Check(stats[each.save] + self._save_bonus(character, worn, each.save), outclassed)
                for each in self.saves
            },
            level=character.level,
            has_shield=any(piece.is_shield for piece in worn),
        )
        self._add_features(hero, character)
        return hero

    def plays(self, effect: str | None) -> bool:
        """Whether a feature's effect means anything under these kinds of test and health."""
        if effect in ("shield-bash", "damage-pool"):
            return self.checks.players_defend and not self.health.body_is_damage
        return effect not in (None, "uncounted")

    def _add_features(self, hero: Hero, character: Character) -> None:
        for effect, (rule, times) in effects(self.book, character).items():
            uses = max(1, rule.uses) * times
            if effect == "shield-sunder":
                hero.sunders = True
            elif effect == "self-heal":
                hero.heal, hero.most_heals = self.health.healing(rule.dice or "1"), uses
                hero.heal_effort = effort_of(rule.dice or "1") + 1
            elif effect == "mighty-blow":
                hero.most_mighty_blows = uses
            elif effect == "shield-bash" and self.plays(effect):
                hero.bash_up_to = rule.up_to * all(harms(None, each) for each in self.foe.specials)

    def _save_bonus(self, character: Character, worn: list[Piece], stat: str) -> int:
        """A specialty of the stat that gives Wounds helps its saves, in the armor that it is for."""
        if stat != self.book.health.wounds_stat:
            return 0
        names = [piece.name for piece in worn if not piece.is_shield]
        suits = [(item.id, gear_of(self.book, item).tags) for item in character.gear if item.name in names]
        levels = [
            each.level
            for each in character.specialties
            if each.stat == stat
            and (armor := rule_for(self.book, each).armor) is not None
            and (matches(*suits[0], armor) if suits else not armor)
        ]
        return max(levels, default=0) * self.book.training.bonus

    def _stances(
        self, character: Character, worn: list[Piece], outclassed: int
    ) -> tuple[Stance, Stance | None]:
        """The best way to fight in melee, and the best way to shoot if that is better still."""
        untrained = [piece.protection for piece in worn if piece.untrained]
        defense = Check(
            character.stats[self.book.combat.melee],
            outclassed + sum(piece.points for piece in untrained),
            disadvantage=bool(untrained) and self.armor.hampers,
        )
        ways = strikes(self.book, character)
        if any(each.armed and not each.missile for each in ways):
            ways = [each for each in ways if each.armed or each.specialty]
        stances = [(each, self._stance(each, defense)) for each in ways]
        # Of equals, the first wins, and melee comes first.
        stances.sort(key=lambda way: (-self._worth(*way), way[0].missile))
        melee = next(stance for strike, stance in stances if not strike.missile)
        return melee, stances[0][1] if stances[0][0].missile else None

    def _stance(self, strike: Strike, defense: Check) -> Stance:
        penalty = strike.penalty or ""
        blow = Blow(
            stat=strike.stat,
            attacks=strike.attacks,
            plus=strike.plus,
            missile=strike.missile,
            harms=all(harms(strike, special) for special in self.foe.specials),
            effort=effort_of(penalty) if penalty else 0,
        )
        if strike.pooled or self.health.body_is_damage:
            number, sides = pool_of(strike.dice)
            blow = replace(blow, sides=sides, pool=number * strike.pooled, per_die=strike.per_die)
        else:
            kept = dice(strike.dice).counted
            blow = replace(
                blow,
                roll=roller(strike.dice, self.stream),
                plus=strike.plus + strike.per_die * kept,
                effort=blow.effort + effort_of(strike.dice),
            )
        attack = Check(strike.target, defense.modifier, penalty, defense.disadvantage or strike.untrained)
        if self.health.two_hands_hinder_defense:
            defense = replace(defense, penalty=penalty)
        return Stance(blow, attack, defense)

    def _worth(self, strike: Strike, stance: Stance) -> float:
        """The harm that a weapon deals for each hit that its wielder takes."""
        horde, chance = self.horde, self.checks.chance
        # Resistance comes with armor that never wears out, which a light weapon may not get through.
        stopped = horde.resistance[strike.stat] + self.armor.soak(horde.armor) if horde.resistance else 0
        dealt = (
            stance.blow.harms * strike.attacks * chance(stance.attack) * self.health.usual(strike, stopped)
        )
        return dealt / (1 - chance(stance.defense)) if self.checks.players_defend else dealt
