"""A game's rules for what the GM does by hand. No round needs them, so they are loaded apart."""

from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.sources import Dice
from fracas.core.errors import FracasError, listed
from fracas.core.model.actions.action import SaveToMake
from fracas.core.model.actions.dialect import Dialect
from fracas.core.model.fight.battle import AnyBattle, Battle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.game import AnyGame
from fracas.core.model.keys.fields import fold_key

B = TypeVar("B", bound=Battle[Any, Any, Any])
GM = "GM"
"""The source of damage and healing that is given by hand."""
F = TypeVar("F", bound=AnyFighter)


class CheckResult(Protocol):
    """Any game's save or skill roll."""

    @property
    def roll(self) -> Roll: ...

    @property
    def success(self) -> bool: ...

    @property
    def margin(self) -> int: ...


class Attempt(NamedTuple):
    made: CheckResult
    needed: int
    """The target number: the roll must be at most this if `under`, and otherwise at least."""
    under: bool
    stat: int | None
    """The sheet's number that the roll is based on, before `bonus`."""
    bonus: int


class CalledRoll(NamedTuple, Generic[F]):
    """A roll that the GM calls for. `attempt(dice, fighter, bonus)` rolls, and changes no state."""

    text: str
    attempt: Callable[[Dice, F, int], Attempt]
    hints: tuple[str, ...] = ()


class Referee(Generic[B, F]):
    """One game's saves and pools. After a change to a pool, the caller refreshes the fighter."""

    turn_seconds: ClassVar[int | None] = None
    """How long a `turn` of rest is, if the game has such a time."""
    recovery: ClassVar[Mapping[str, str]]
    """How fast `rest` brings back each pool."""
    least_sheet: ClassVar[tuple[str, ...]]
    """The fewest keys that `add` needs, as an example."""

    def __init__(self, battle: B, dialect: Dialect) -> None:
        self.battle = battle
        self.dialect = dialect

    def called_roll(self, text: str, fighters: Sequence[F]) -> CalledRoll[F]:
        try:
            save: SaveToMake = self.dialect.save.read(text)
        except FracasError as error:
            raise FracasError(f"the roll {error}") from None
        unable = [
            fighter.name for fighter in fighters if not self.dialect.can_save(fighter.sheet, save)
        ]
        if unable:
            who = listed(unable, "and")
            raise FracasError(f"{who} cannot roll {save.text}: add {save.attribute} to the sheet")
        return self.as_called(save)

    def as_called(self, save: SaveToMake) -> CalledRoll[F]:
        return CalledRoll(
            save.text, lambda dice, fighter, bonus: self.save(dice, fighter, save, bonus)
        )

    def stand_in(self, fighter: F, key: str) -> int | None:
        """Return the number that a fighter saves on in place of one that its sheet lacks."""
        return None

    def save(self, dice: Dice, fighter: F, save: SaveToMake, bonus: int) -> Attempt:
        raise NotImplementedError

    def reward(self, fighter: F, made: CheckResult) -> None:
        """Award whatever the game gives for a roll, such as adventure points."""

    def own_pools(self, fighter: F) -> list[str]:
        """List the fighter's spendable sheet numbers, which rest restores."""
        sheet = fighter.combatant.sheet
        return [pool for pool in self.dialect.pools if getattr(sheet, pool) is not None]

    def levels(self, fighter: F) -> dict[str, int]:
        """Return the current value of everything that can be drained or refilled."""
        pools = (*self.own_pools(fighter), *fighter.combatant.pools)
        return fighter.left() | {
            pool: fighter.left_in(pool) for pool in pools if pool != fighter.track
        }

    def pools(self, fighter: F) -> dict[str, str]:
        """Map each name that `drain` and `refill` accept to its key in `levels`."""
        return {name: name for name in self.levels(fighter)}

    def drain(self, fighter: F, pool: str, points: int) -> None:
        if pool == fighter.track:
            self.battle.hurt(fighter, points, "gm")
        else:
            fighter.spend(pool, min(points, fighter.left_in(pool)))

    def refill(self, fighter: F, pool: str, points: int) -> None:
        if pool == fighter.track:
            self.battle.heal(fighter, points, None, GM)
        else:
            fighter.spend(pool, -points)

    def resting_pool(self, fighter: F, name: str) -> str | None:
        """Return the fighter's pool that a rate of recovery is for, if it has one."""
        return next((pool for pool in self.pools(fighter) if fold_key(pool) == name), None)

    def lie_ill(self, fighter: F, seconds: int) -> bool:
        """Let time pass for a fighter who is too ill for rest to heal. Otherwise return False."""
        return False

    def recover(self, fighter: F, pool: str, points: int) -> None:
        """Bring points back by rest."""
        self.refill(fighter, pool, points)

    def keep_wounds(self, fighter: F, path: Sequence[str], value: object) -> None:
        """Adjust the marks, so that the health lost stays the same when `set` changes a key.

        With new health, the wounds alone decide again whether the fighter is dead.
        """
        if path[0] == fighter.track:
            fighter.perished = False

    def hints_for_set(
        self, fighter: F, sheet: Mapping[str, Any], changed: Collection[str]
    ) -> list[str]:
        """Say what else the GM may have to change, now that `set` has changed some keys."""
        if fighter.dead and fighter.track in changed:
            return [f"hint: {fighter.name} died before this fight, and stays dead."]
        return []

    def renew(self, fighter: F, path: Sequence[str]) -> None:
        """Forget what was used up of a key that `set` replaces. Wounds are never forgotten."""
        key = path[0]
        fighter.gifts = {name: points for name, points in fighter.gifts.items() if name != key}
        if key == "pools":
            for pool in path[1:] or fighter.combatant.pools:
                fighter.spend(pool, -fighter.spent.get(pool, 0))
        elif key in ("orders", "plan"):
            fighter.ordered = ()
        elif key == "away":
            fighter.whereabouts = None


AnyReferee = Referee[AnyBattle, AnyFighter]


def referee_of(game: AnyGame, battle: AnyBattle) -> AnyReferee:
    kind: type[AnyReferee] = import_module(f"fracas.core.games.{game.key}.referee").REFEREE
    return kind(battle, game.dialect)
