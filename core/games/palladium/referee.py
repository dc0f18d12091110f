"""Palladium's saves, skills and pools, for the GM's commands between rounds."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import parse_weapon
from fracas.core.errors import FracasError, listed, quoted, suggestion
from fracas.core.games.palladium.fighter import COMA, PalladiumFighter
from fracas.core.games.palladium.round import PalladiumBattle
from fracas.core.games.palladium.saves import near_miss, read_save, save_named, skill_roll
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.fight.referee import GM, Attempt, CalledRoll, Referee
from fracas.core.model.keys.fields import fold_key
from fracas.core.prefixes import starting_with

_SDC = parse_weapon("1 S.D.C.", printed=False, fixed=True)
_HOUR = 3600


class PalladiumReferee(Referee[PalladiumBattle, PalladiumFighter]):
    recovery: ClassVar = {"hp": "2 per 1d", "sdc": "4 per 1d", "ppe": "5 per 1h", "isp": "2 per 1h"}
    least_sheet = ("hp=15", "damage=1d6")

    def lie_ill(self, fighter: PalladiumFighter, seconds: int) -> bool:
        """A fighter at 0 HP or less is in a coma, and dies after as many hours as its PE."""
        if not fighter.missing(COMA):
            return False
        lain = fighter.rested.get(COMA, 0) + seconds
        fighter.rested = {**fighter.rested, COMA: lain}
        fighter.perished = seconds > 0 and lain >= (fighter.sheet.pe or 0) * _HOUR
        return True

    def keep_wounds(self, fighter: PalladiumFighter, path: Sequence[str], value: object) -> None:
        """Damage is one total, which a new SDC would divide anew between SDC and hit points."""
        super().keep_wounds(fighter, path, value)
        if path[0] == "sdc":
            fighter.hp_damage = fighter.missing("hp")
            if type(value) is int:
                fighter.damage -= max(0, fighter.missing("sdc") - value)

    def renew(self, fighter: PalladiumFighter, path: Sequence[str]) -> None:
        super().renew(fighter, path)
        if path[0] in ("armor", "ar", "asdc"):
            fighter.armor_damage = 0
        if path[0] in ("armor", "mdc"):
            fighter.mdc_damage = 0
        elif path[0] == "damage":
            fighter.disarmed = False

    def called_roll(
        self, text: str, fighters: Sequence[PalladiumFighter]
    ) -> CalledRoll[PalladiumFighter]:
        """Read a skill, a skill with a chance for the unskilled (`climb 30%`), or a save."""
        known = {fold_key(name): name for fighter in fighters for name in fighter.sheet.skills}
        spaced = " ".join(plain_forms(text).lower().split())
        save = None if fold_key(text) in known else read_save(spaced.removesuffix("%").strip())
        if save is None:
            name = _skill_named(text, known)
            if unskilled := [
                fighter.name
                for fighter in fighters
                if name is None or _skill(fighter, name) is None
            ]:
                raise _no_skill(text, name, known, unskilled)
            return _skill_trial(str(name), 0)
        has_save = any(save_named(save.attribute, fighter.sheet.saves) for fighter in fighters)
        if spaced.endswith("%") or (fold_key(save.attribute) in known and not has_save):
            return _skill_trial(_skill_named(save.attribute, known) or save.attribute, save.number)
        groups = {fighter.combatant.group: fighter.sheet.saves for fighter in fighters}
        hints = (near_miss(save.attribute, group, saves) for group, saves in groups.items())
        return super().called_roll(text, fighters)._replace(hints=tuple(filter(None, hints)))

    def save(self, dice: Dice, fighter: PalladiumFighter, save: SaveToMake, bonus: int) -> Attempt:
        made = self.battle.roll_save(dice, fighter, save, bonus)
        return Attempt(made, made.target - made.bonus, under=False, stat=None, bonus=made.bonus)

    def pools(self, fighter: PalladiumFighter) -> dict[str, str]:
        pools = super().pools(fighter)
        if not fighter.sheet.asdc:
            del pools["asdc"]
        return pools | {"mdc": "hp"} if fighter.mega_creature else pools

    def drain(self, fighter: PalladiumFighter, pool: str, points: int) -> None:
        if pool == "asdc":
            fighter.wear(to_armor=min(points, fighter.asdc))
        elif pool == "mdc" and not fighter.mega_creature:
            fighter.wear(to_mdc=min(points, fighter.mdc))
        elif pool == "sdc":
            super().drain(fighter, "hp", min(points, fighter.sdc))
        elif pool in ("hp", "mdc"):
            fighter.pass_cushion(points)
            super().drain(fighter, "hp", points)
        else:
            super().drain(fighter, pool, points)

    def refill(self, fighter: PalladiumFighter, pool: str, points: int) -> None:
        sheet = fighter.sheet
        lost_hp = fighter.max_health - fighter.health
        if pool == "asdc":
            fighter.armor_damage = max(0, (sheet.asdc or 0) - fighter.asdc - points)
        elif pool == "mdc" and not fighter.mega_creature:
            fighter.mdc_damage = max(0, (sheet.mdc or 0) - fighter.mdc - points)
        elif pool == "sdc":
            self.battle.heal(fighter, points, _SDC, GM)
        elif pool in ("hp", "mdc"):
            super().refill(fighter, "hp", min(points, lost_hp))
        else:
            super().refill(fighter, pool, points)


def _skill_named(text: str, known: Mapping[str, str]) -> str | None:
    """Find the skill with this name, or the only one that starts with it."""
    matches = starting_with(fold_key(text), known)
    return matches[0] if len(matches) == 1 else None


def _no_skill(text: str, name: str | None, known: Mapping[str, str], who: list[str]) -> FracasError:
    if name:
        chance = quoted(f"{name} 30%")
        remedy = f"add it to skills, or give the chance of the unskilled, as in {chance}"
        return FracasError(f"{listed(who, 'and')} cannot roll {name}: {remedy}")
    hint = suggestion(text, known.values())
    hint = hint or (f" The skills are {listed(known.values(), 'and')}." if known else "")
    return FracasError(
        f'{quoted(text)} is neither one skill under skills nor a save such as "magic 12".{hint}'
    )


def _skill_trial(name: str, unskilled: int) -> CalledRoll[PalladiumFighter]:
    """Make a percentile skill roll. `unskilled` is the chance for a fighter without the skill."""

    def attempt(dice: Dice, fighter: PalladiumFighter, bonus: int) -> Attempt:
        own = _skill(fighter, name)
        skill = unskilled if own is None else own
        made = skill_roll(dice, name, fighter.name, skill=skill, bonus=bonus)
        return Attempt(made, made.target, under=True, stat=skill, bonus=bonus)

    return CalledRoll(name, attempt)


def _skill(fighter: PalladiumFighter, name: str) -> int | None:
    skills = fighter.sheet.skills.items()
    return next((skill for own, skill in skills if fold_key(own) == fold_key(name)), None)


REFEREE = PalladiumReferee
