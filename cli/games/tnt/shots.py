"""The commands of the tricks that aim at one foe."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from fracas.cli.games.tnt.flags import REALLY_STOPS, Adds, Armor, Arms, Edition, Total
from fracas.cli.games.tnt.rolls import attack_words, save_words, wound_words
from fracas.cli.options import armour, arms, choice, number, signed, switch
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys, unrolled, with_unknown
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError
from fracas.core.games.tnt import single, tricks
from fracas.core.games.tnt.editions import EDITIONS, EditionName
from fracas.core.games.tnt.single import LoneMess, LoneShot
from fracas.core.games.tnt.switches import EDITION, TOUGHNESS, Toughness

ShotStat = Annotated[int | None, number("The attribute that the shot is rolled on, usually DEX.")]
FoeMr = Annotated[int | None, number("The foe's monster rating.", 1)]
FoeAdds = Annotated[int | None, signed("The foe's flat and personal adds.")]
FoeArmor = Annotated[int, armour(REALLY_STOPS.format("the foe's"), "foe-")]
Modifier = Annotated[int, signed("Added to the level.")]
ToughnessRule = Annotated[Toughness, choice(TOUGHNESS)]

_SHOT_KEYS: ResultKeys[LoneShot | LoneMess] = {
    "damage": lambda made: made.damage,
    "level": lambda made: made.shot.save.level,
    "save": lambda made: made.shot.save,
    "success": lambda made: made.success,
}


class _Attacker(NamedTuple):
    """What the flags say of the attacker's dice."""

    weapon: Weapon | None
    adds: int
    total: int | None
    roll: int | None
    edition: EditionName

    @property
    def attacks(self) -> bool:
        """Whether the attack's total can be known."""
        return self.weapon is not None or self.total is not None

    def level_against(self, foe: tricks.Might, modifier: int, toughness: Toughness) -> int:
        if self.weapon is None and not self.adds:
            raise FracasError("say how tough the attacker is, with --weapon and --adds")
        own = tricks.Might(self.weapon, 0, self.adds)
        return tricks.shot_level(own, foe, modifier=modifier, toughness=toughness)

    def rule(
        self, trick: Callable[..., tricks.Shot], stat: int, level: int, foe_armor: int
    ) -> Callable[[Dice], LoneShot]:
        def shoot(dice: Dice) -> LoneShot:
            attack = single.attack_of(dice, self.weapon, self.adds, self.total)
            floor = EDITIONS[self.edition].floor
            dice = with_roll(dice, self.roll)
            shot = trick(dice, attack, level=level, attribute=stat, floor=floor)
            return LoneShot(shot, foe_armor)

        return shoot

    def keys(self) -> ResultKeys[LoneShot | LoneMess]:
        if self.attacks:
            return _SHOT_KEYS
        return with_unknown(_SHOT_KEYS, "damage", result=lambda made: made.shot.save.margin)

    def words(self, name: str, made: LoneShot | LoneMess, armor: int) -> str:
        shot = made.shot
        save = save_words(shot.save, edition=self.edition)
        attack = f"{attack_words(shot.attack)} " if self.attacks else ""
        if not made.success:
            return f"{name}: {attack}{save}: it does nothing."
        if not self.attacks:
            return f"{name}: {save}. --weapon or --total would give the damage."
        doubled = "doubled to " if shot.times > 1 else ""
        return f"{name}: {attack}{save}: {doubled}{wound_words(shot.hits, armor, made.damage)}."


def _foe(mr: int | None, adds: int | None, weapon: Weapon | None = None) -> tricks.Might:
    if (mr is not None and adds is not None) or (mr is None and adds is None and not weapon):
        raise FracasError("say how tough the foe is, with either --foe-mr or --foe-adds")
    return single.foe_might(mr=mr, adds=adds, weapon=weapon)


@operation
def called_shot(
    stat: ShotStat = None,
    weapon: Arms = None,
    adds: Adds = 0,
    total: Total = None,
    roll: Rolled = None,
    foe_mr: FoeMr = None,
    foe_adds: FoeAdds = None,
    foe_armor: FoeArmor = 0,
    level: Annotated[int | None, number("The level of the roll, in place of a foe.", 1)] = None,
    modifier: Modifier = 0,
    toughness: ToughnessRule = TOUGHNESS.default,
    edition: Edition = EDITION.default,
) -> Operation[LoneShot]:
    """Try to hit one foe with the whole total. Without --stat, only give the roll's level.

    fracas tnt called-shot --stat 20 --weapon 2+3 --adds 10 --foe-mr 80
    """
    attacker = _Attacker(weapon, adds, total, roll, edition)
    assumes = ["adds", "foe_armor", "toughness"]
    if level is None:
        level = attacker.level_against(_foe(foe_mr, foe_adds), modifier, toughness)
    elif foe_mr is not None or foe_adds is not None or modifier:
        raise FracasError("--level takes the place of the foe and of --modifier: keep one")
    else:
        assumes.remove("toughness")
    if not attacker.attacks or stat is None:
        assumes.remove("foe_armor")
    if stat is None:
        text = f"Called shot: it needs a level {level} SR. --dex would roll it."
        return unrolled(_SHOT_KEYS, {"level": level}, text)._replace(assumes=assumes)
    return Operation(
        attacker.rule(tricks.called_shot, stat, level, foe_armor),
        attacker.keys(),
        lambda made: attacker.words("Called shot", made, foe_armor),
        assumes,
    )


@operation
def killing_blow(
    stat: ShotStat = None,
    weapon: Arms = None,
    adds: Adds = 0,
    total: Total = None,
    roll: Rolled = None,
    foe_mr: FoeMr = None,
    foe_adds: FoeAdds = None,
    foe_weapon: Annotated[
        Weapon | None, arms("The foe's weapon. With it, --foe-adds is personal adds only.")
    ] = None,
    foe_armor: FoeArmor = 0,
    armor: Armor = 0,
    mutual: Annotated[bool, switch("The foe aims a killing blow back.", "--mutual")] = False,
    modifier: Modifier = 0,
    toughness: ToughnessRule = TOUGHNESS.default,
    edition: Edition = EDITION.default,
) -> Operation[LoneShot]:
    """Try for double hits. On a miss, suffer the foe's best possible roll.

    fracas tnt killing-blow --stat 24 --weapon 3+4 --adds 14 --foe-mr 30 --armor 6
    """
    attacker = _Attacker(weapon, adds, total, roll, edition)
    foe = _foe(foe_mr, foe_adds, foe_weapon)
    level = attacker.level_against(foe, modifier, toughness)
    if stat is None:
        doubled = tricks.killing_level(level)
        text = f"Killing blow: it needs a level {doubled} SR. --dex would roll it."
        level_only = unrolled([*_SHOT_KEYS, "forfeit"], {"level": doubled}, text)
        return level_only._replace(assumes=("adds", "toughness"))

    def forfeit(made: LoneShot) -> int | None:
        return single.forfeit(made.shot, foe, armor=armor, mutual=mutual)

    def words(made: LoneShot) -> str:
        line = attacker.words("Killing blow", made, foe_armor)
        if made.success or mutual:
            return line
        if (damage := forfeit(made)) is None:
            return f"{line} The forfeit is the foe's best roll: --foe-weapon would give it."
        return f"{line} Forfeit: {wound_words(foe.most, armor, damage)}."

    rule = attacker.rule(tricks.killing_blow, stat, level, foe_armor)
    assumes = ("adds", "foe_armor", "armor", "toughness")
    return Operation(rule, {**attacker.keys(), "forfeit": forfeit}, words, assumes)


@operation
def mess_with_mage(
    spd: Annotated[int, number("The attacker's speed.")],
    mage_spd: Annotated[int | None, number("The mage's speed.")] = None,
    weapon: Arms = None,
    adds: Adds = 0,
    total: Total = None,
    roll: Rolled = None,
    mage_armor: Annotated[int, armour(REALLY_STOPS.format("the mage's"), "mage-")] = 0,
    mage_con: Annotated[
        int | None, number("The mage's CON, for the roll to keep the spell.", 1)
    ] = None,
    edition: Edition = EDITION.default,
) -> Operation[LoneMess]:
    """Try to hit a mage before the spell is cast.

    fracas tnt mess-with-mage --spd 13 --mage-spd 17 --weapon 2d --adds 4 --mage-con 15
    """
    attacker = _Attacker(weapon, adds, total, roll, edition)

    def rule(dice: Dice) -> LoneMess:
        attack = single.attack_of(dice, weapon, adds, total)
        return single.mess_with_mage(
            with_roll(dice, roll),
            attack,
            spd=spd,
            mage_spd=spd if mage_spd is None else mage_spd,
            armor=mage_armor,
            con=mage_con if attacker.attacks else None,
            floor=EDITIONS[edition].floor,
        )

    def disrupted(made: LoneMess) -> bool | None:
        if made.success and not attacker.attacks:
            return None
        return made.mage is not None and made.mage.disrupted

    def words(made: LoneMess) -> str:
        parts = [attacker.words("Mess with the mage", made, mage_armor)]
        if made.mage and made.mage.save:
            parts.append(f"The mage: {save_words(made.mage.save, edition=edition)}.")
        if disrupted(made) is not None:
            parts.append("The spell is lost." if disrupted(made) else "The spell is cast.")
        if mage_spd is None:
            parts.append("With no --mage-spd, the mage counts as no faster.")
        return " ".join(parts)

    keys: ResultKeys[LoneMess] = {
        **attacker.keys(),
        "disrupted": disrupted,
        "mage_save": lambda made: made.mage and made.mage.save,
    }
    return Operation(rule, keys, words, assumes=("adds", "mage_armor") if attacker.attacks else ())
