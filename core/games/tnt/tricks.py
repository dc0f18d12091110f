"""The nine combat tricks, each as a rule of plain values and dice."""

from typing import NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.combat import Attack, monster_adds, monster_dice, past_armor
from fracas.core.games.tnt.saves import Save, saving_roll
from fracas.core.games.tnt.switches import ParryHolds, SubdualRounds, Toughness
from fracas.core.model.fight.lineup import DEAD, DYING, STANDING, UNCONSCIOUS, Status


class Parry(NamedTuple):
    guard: int
    total: int


def parry(attack: Attack, *, holds: ParryHolds) -> Parry:
    """Hold part of the attack back from the side's total, as armour for this round."""
    whole = attack.roll.total + attack.adds
    held = {"weapon": attack.roll.total, "adds": attack.flat + attack.adds, "all": whole}[holds]
    return Parry(guard=max(0, held), total=max(0, whole - held + attack.modifier))


class AllOut(NamedTuple):
    attack: Attack
    bonus: int
    armor: int
    save: Save | None

    @property
    def total(self) -> int:
        return self.attack.with_bonus(self.bonus)

    @property
    def mishap(self) -> int:
        return self.save.missed_by if self.save else 0


def all_out(
    dice: Dice,
    attack: Attack,
    who: str = "",
    *,
    st: int,
    lk: int | None,
    armor: int,
    cunning: int,
    floor: int,
) -> AllOut:
    """Trade armour for a bonus from ST, with a Luck roll to avoid a mishap if `lk` is given."""
    bonus = max(0, st - 12)
    save = None
    if lk is not None:
        save = saving_roll(dice, "all-out Luck", who, level=cunning, attribute=lk, floor=floor)
    return AllOut(attack, bonus, max(1, armor - bonus) if armor else 0, save)


class Might(NamedTuple):
    """What a fighter attacks with: a weapon, or else a monster's dice, and personal adds."""

    weapon: Weapon | None
    dice: int
    adds: int

    @property
    def toughness(self) -> int:
        return max(1, self.adds + (self.weapon.flat_adds if self.weapon else 0))

    @property
    def most(self) -> int:
        return max(0, self.adds + (self.weapon.highest if self.weapon else 6 * self.dice))


def monster_might(mr: int) -> Might:
    return Might(None, monster_dice(mr), monster_adds(mr))


def shot_level(own: Might, foe: Might, *, modifier: int, toughness: Toughness) -> int:
    """Compute the saving-roll level of a called shot, from how much tougher the foe is."""
    about_as_tough = 4 * foe.toughness < 5 * own.toughness
    times = foe.toughness // own.toughness
    if toughness == "divide":
        level = max(1, times)
    elif about_as_tough:
        level = 1
    elif toughness == "ladder":
        level = times + 1
    else:
        level = 2 if times < 2 else max(3, times)
    return max(1, level + modifier)


class Shot(NamedTuple):
    """An attack that lands only if a saving roll is made."""

    attack: Attack
    save: Save
    times: int = 1

    @property
    def hits(self) -> int:
        return self.attack.total * self.times if self.save.success else 0


def called_shot(
    dice: Dice, attack: Attack, who: str = "", *, level: int, attribute: int, floor: int
) -> Shot:
    save = saving_roll(dice, "called shot", who, level=level, attribute=attribute, floor=floor)
    return Shot(attack, save)


def killing_level(called_shot_level: int) -> int:
    return 2 * called_shot_level


def killing_blow(
    dice: Dice, attack: Attack, who: str = "", *, level: int, attribute: int, floor: int
) -> Shot:
    """Roll a called shot at twice its `level`, for twice the hits."""
    doubled = killing_level(level)
    save = saving_roll(dice, "killing blow", who, level=doubled, attribute=attribute, floor=floor)
    return Shot(attack, save, times=2)


def forfeit(blow: Shot, foe: Might, *, mutual: bool) -> int:
    """Return the hits taken for missing a killing blow: the foe's best roll, unless `mutual`."""
    most = foe.most
    return 0 if mutual or blow.save.success else most


def mess_with_mage(
    dice: Dice,
    attack: Attack,
    who: str = "",
    *,
    spd: int,
    mage_spd: int,
    floor: int,
    bonus: int = 0,
) -> Shot:
    level = 1 + max(0, mage_spd - spd) // 5
    save = saving_roll(
        dice, "mess with the mage", who, level=level, attribute=spd + bonus, floor=floor
    )
    return Shot(attack, save)


class Concentration(NamedTuple):
    damage: int
    save: Save | None

    @property
    def disrupted(self) -> bool:
        return not (self.save and self.save.success)


def keep_spell(
    dice: Dice, who: str = "", *, hits: int, armor: int, con: int | None, floor: int
) -> Concentration:
    """Roll for a mage who was hit to keep the spell. With no `con`, the spell is simply lost."""
    damage = past_armor(hits, armor)
    if con is None or con <= damage:
        return Concentration(damage, None)
    level = 1 + damage // 10
    save = saving_roll(dice, "keep the spell", who, level=level, attribute=con, floor=floor)
    return Concentration(damage, save)


class Deflection(NamedTuple):
    """Hits, and the saving roll that turns some aside. There is no roll if there are no hits."""

    hits: int
    save: Save | None

    @property
    def turned(self) -> int:
        return self.save.made_by(self.hits) if self.save else 0

    @property
    def left(self) -> int:
        return self.hits - self.turned


def needs_soaking(*, hits: int, cover: int) -> bool:
    """Whether a blocker rolls: only if the ally's armour and guard would not stop all its hits."""
    return hits > cover


def soak(dice: Dice, who: str = "", *, lk: int, hits: int, cover: int, floor: int) -> Deflection:
    """Roll Luck to take over some of an ally's hits, before the armour of either counts."""
    if not needs_soaking(hits=hits, cover=cover):
        return Deflection(hits, None)
    return Deflection(hits, saving_roll(dice, "soak", who, level=1, attribute=lk, floor=floor))


def punch_level(hits: int) -> int:
    return max(1, hits // 5)


def roll_with_punch(
    dice: Dice, who: str = "", *, attribute: int, hits: int, floor: int
) -> Deflection:
    """Roll to avoid some hits that got past armour. Those come off the next round's attack."""
    if not hits:
        return Deflection(0, None)
    level = punch_level(hits)
    save = saving_roll(
        dice, "roll with the punch", who, level=level, attribute=attribute, floor=floor
    )
    return Deflection(hits, save)


class Subdual(NamedTuple):
    damage: int
    save: Save | None
    rounds_if_out: int

    @property
    def knocked_out(self) -> bool:
        return self.save is not None and not self.save.success

    @property
    def rounds(self) -> int:
        return self.rounds_if_out if self.knocked_out else 0


def subdual_damage(hits: int) -> int:
    """Return the CON that a subduing blow costs, which is also the level of the target's roll."""
    return hits // 5


def subdue(
    dice: Dice, who: str = "", *, hits: int, con: int, rounds: SubdualRounds, floor: int
) -> Subdual:
    """Deal a fifth of the hits that got past armour, and roll to knock the target out."""
    fifth = subdual_damage(hits)
    if not fifth:
        return Subdual(0, None, 0)
    save = saving_roll(dice, "stay conscious", who, level=fifth, attribute=con, floor=floor)
    return Subdual(fifth, save, fifth if rounds == "real" else hits // 2)


def condition(con: int, base_con: int) -> Status:
    """Return a character's status by CON, under the death's door rule (dying before dead)."""
    if con > 1:
        return STANDING
    if con >= 0:
        return UNCONSCIOUS
    return DYING if con > -base_con else DEAD


class Recovery(NamedTuple):
    """A roll to save a dying character. Success leaves it stable at CON 0."""

    before: int
    save: Save | None
    bleeds: bool

    @property
    def con(self) -> int:
        if self.save and self.save.success:
            return 0
        return self.before - (self.save.missed_by if self.save and self.bleeds else 0)


def deaths_door(dice: Dice, who: str = "", *, con: int, base_con: int, floor: int) -> Recovery:
    save = None
    if condition(con, base_con) == DYING:
        save = saving_roll(dice, "death's door", who, level=3, attribute=base_con, floor=floor)
    return Recovery(con, save, bleeds=True)


def first_aid_level(con: int) -> int:
    return max(1, -con // 10)


def first_aid(dice: Dice, who: str = "", *, iq: int, con: int, floor: int) -> Recovery:
    save = None
    if con < 0:
        level = first_aid_level(con)
        save = saving_roll(dice, "first aid", who, level=level, attribute=iq, floor=floor)
    return Recovery(con, save, bleeds=False)
