"""The tally of one round, and the combat rolls that go into it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.dice.tree import plain
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt import events
from fracas.core.games.tnt.combat import Attack, table_modifier
from fracas.core.games.tnt.events import Event, Using
from fracas.core.games.tnt.fighter import TntFighter, TntOrder
from fracas.core.games.tnt.sheet import Rules
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.battle import IN_FILE_ORDER, Battle, Side
from fracas.core.model.fight.damage_from import WHOLE, Factor
from fracas.core.model.fight.events import Cause
from fracas.core.model.fight.lineup import DYING, SideName
from fracas.core.model.fight.modifiers import Terms, total

AnyTntBattle = Battle[TntFighter, Rules, Event]
Patients = Mapping[SideName, Sequence[TntFighter]]

_NOBODY: Patients = {"party": (), "foes": ()}


class Score:
    """A side's combat total, and its spite: one point of direct damage for each six rolled."""

    def __init__(self) -> None:
        self.total = 0
        self.spite = 0
        self.landed = 0
        """The part of the total from spells and missiles, which is dealt directly, not shared."""


class WeaponRoll(NamedTuple):
    """What one fighter's weapon has put in its side's score."""

    total: int
    spite: int
    landed: int
    in_melee: bool
    """Whether melee dice are in the total, so that the weapon counts against a resistance."""


class Blow(NamedTuple):
    """A shot or an aimed blow that hit."""

    attacker: TntFighter
    hits: int
    factor: Factor


class Direct(NamedTuple):
    """Damage that is dealt by itself, outside any share. Only its own `armor` comes off it."""

    points: int
    cause: Cause
    factor: Factor = WHOLE
    actor: str | None = None
    source: str | None = None
    armor: int = 0


class Spell(NamedTuple):
    """A spell that has been rolled, but may still be disrupted."""

    mage: TntFighter
    hits: list[tuple[TntFighter, int, Factor]]
    spite: int


class Landing(NamedTuple):
    """An action's healing and effect on one target, queued until after the damage."""

    use: Use[TntFighter]
    target: TntFighter
    healing: int


class RoundTally:
    """What one round's orders have rolled and declared, for its later steps to resolve."""

    __slots__ = (
        "battle", "blockers", "blows", "covers", "cunning", "dice", "direct", "emit", "floor",
        "foes", "forfeits", "healers", "landings", "loser", "made_called_shot", "melee_weapons",
        "messed", "missed", "party", "patients", "pierced", "redirected", "rolling_with_punch",
        "rules", "scores", "shares", "sixes", "spells", "spite", "subduers",
        "taken_out", "to_restore", "uses", "wants_only_totals", "weapon_rolls",
    )  # fmt: skip

    def __init__(self, battle: AnyTntBattle, dice: Dice, floor: int, spite: bool) -> None:
        self.battle = battle
        self.rules = battle.rules
        self.emit = battle.emit
        self.dice = dice
        self.floor = floor
        """The lowest target number that a saving roll can have."""
        self.spite = spite
        self.wants_only_totals = not (
            battle.emit
            or dice.players
            or battle.rolled
            or battle.with_actions
            or battle.has_factors
        )
        """Whether nothing will ask how a fighter's total was reached."""
        self.patients = _dying(battle) if battle.dying else _NOBODY
        """Each side's members who were dying when the round began."""
        self.party = Score()
        self.foes = Score()
        self.scores: dict[SideName, Score] = {"party": self.party, "foes": self.foes}
        self.loser: Side[TntFighter] | None = None
        self.shares: dict[TntFighter, int] = {}

        # Results of special orders, for later steps. All stay empty in a round of plain fighting.
        self.blows: dict[TntFighter, list[Blow]] = {}
        """The shots and aimed blows at each target."""
        self.weapon_rolls: dict[TntFighter, WeaponRoll] = {}
        """Kept only if somebody in the fight has actions or resistances."""
        self.taken_out: set[TntFighter] = set()
        """Fighters whom a spell or an item drives off or puts to sleep in this round."""
        self.melee_weapons: dict[SideName, dict[tuple[str, str], Weapon | None]] = {}
        """The weapons in each side's total, by text and action, once they are needed."""
        self.direct: dict[TntFighter, list[Direct]] = {}
        self.covers: dict[TntFighter, tuple[int, int]] = {}
        """The (armour, parry) protection of each fighter whose order changed either."""
        self.cunning: dict[SideName, int] = {}
        self.spells: list[Spell] = []
        self.messed: dict[TntFighter, int] = {}
        self.made_called_shot: list[TntFighter] = []
        """Fighters whose called shot hit, and who so take no share of the hits."""
        self.forfeits: dict[TntFighter, tuple[int, TntFighter]] = {}
        self.blockers: dict[TntFighter, TntOrder] = {}
        self.subduers: dict[TntFighter, TntOrder] = {}
        self.rolling_with_punch: set[TntFighter] = set()
        self.healers: list[TntFighter] = []
        self.uses: dict[TntFighter, Use[TntFighter]] = {}
        self.sixes: dict[TntFighter, int] = {}
        self.landings: list[Landing] = []
        self.missed: set[TntFighter] = set()
        """Fighters whose shot missed, or whose spell was lost."""
        self.pierced: set[TntFighter] = set()
        """Fighters who took hits past their armour and parry."""
        self.to_restore: set[TntFighter] = set()
        """Fighters whose weapon or spent points must be reset when the round ends."""
        self.redirected: list[TntFighter] = []

    def end(self) -> None:
        for fighter in sorted(self.to_restore, key=IN_FILE_ORDER):
            fighter.just_spent = {}
            self.battle.refresh(fighter)
        for fighter in self.redirected:
            fighter.order = fighter.own_order

    def redirect(self, fighter: TntFighter, order: TntOrder) -> None:
        """Replace a fighter's order for this round only."""
        fighter.order = order
        self.redirected.append(fighter)

    def count(
        self, fighter: TntFighter, points: int, spite: int, landed: int = 0, in_melee: bool = True
    ) -> None:
        """Add a fighter's weapon roll to its side's score."""
        score = self.scores[fighter.side]
        score.total += points
        score.spite += spite
        score.landed += landed
        if self.battle.with_actions or self.battle.has_factors:
            self.weapon_rolls[fighter] = WeaponRoll(points, spite, landed, in_melee)

    def in_the_round(self, side: Side[TntFighter]) -> list[TntFighter]:
        """List the members of a side who share its hits and spite."""
        if not self.taken_out:
            return side.standing
        return [fighter for fighter in side.standing if fighter not in self.taken_out]

    def cover(self, fighter: TntFighter) -> tuple[int, int]:
        """Return a fighter's (armour, parry) protection in this round."""
        return self.covers.get(fighter) or (fighter.full_armor, 0)

    def deal(self, target: TntFighter, damage: Direct) -> None:
        self.direct.setdefault(target, []).append(damage)


def _dying(battle: AnyTntBattle) -> Patients:
    sides = battle.sides.items()
    return {name: [f for f in side.members if f.status == DYING] for name, side in sides}


def roll_attack(
    tally: RoundTally,
    fighter: TntFighter,
    modifiers: Terms = (),
    using: Using = "melee",
    weapon: Weapon | None = None,
) -> tuple[Attack, int]:
    """Roll an attack, and return it with its spite. A spell with no `weapon` deals IQ hits."""
    if using == "melee":
        weapon = fighter.weapon
        adds = fighter.adds
    else:
        adds = fighter.missile_adds if using == "missile" else 0
    if fighter.punch_penalty or fighter.extra_modifiers:
        modifiers = with_own_modifiers(fighter, modifiers)
    rolled = tally.battle.rolled
    given = rolled.pop(fighter.index, None) if rolled else None
    if tally.dice.players and not given and (weapon or using != "spell"):
        thrown = weapon.dice if weapon else plain(fighter.dice, 6)
        by = table_modifier(
            tally.dice, thrown, fighter.name, adds + total(modifiers), fighter.by_face
        )
        modifiers += (("", by),) if by else ()
    if given:
        roll = Roll(given.total - adds)
    elif weapon and weapon.parts and tally.battle.has_factors and not fighter.by_face:
        roll = tally.dice.roll_by_pool(weapon.dice, "attack", fighter.name)
    elif weapon:
        roll = tally.dice.roll(weapon.dice, "attack", fighter.name, fighter.by_face)
    elif using == "spell":
        roll = Roll(fighter.sheet.iq or 0)
    else:
        roll = tally.dice.pool(fighter.dice, 6, "attack", fighter.name, fighter.by_face)
    attack = Attack(
        roll, adds, weapon.dice.flat if weapon else 0, total(modifiers) if modifiers else 0
    )
    if tally.emit:
        tally.emit(
            events.Attack(
                actor=fighter.name,
                amount=attack.total,
                using=using,
                weapon=weapon.name if weapon else "",
                roll=roll,
                adds=adds,
                penalty=fighter.punch_penalty,
                modifiers=modifiers,
                effects=() if using == "spell" else fighter.adds_from_effects(),
            )
        )
    fighter.punch_penalty = 0
    if not fighter.by_face:
        return attack, 0
    return attack, note_sixes(tally, fighter, given.sixes if given else roll.sixes, using)


def with_own_modifiers(fighter: TntFighter, modifiers: Terms) -> Terms:
    punch = (("punch", -fighter.punch_penalty),) if fighter.punch_penalty else ()
    return (*modifiers, *fighter.extra_modifiers, *punch)


def note_sixes(tally: RoundTally, fighter: TntFighter, sixes: int, using: Using = "melee") -> int:
    """Record a roll's sixes for any triggered action, and return their spite damage."""
    if fighter.counts_sixes and using != "spell":
        tally.sixes[fighter] = sixes
    return sixes if tally.spite else 0
