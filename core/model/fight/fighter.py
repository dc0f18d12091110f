"""A combatant in a fight."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from fracas.core.dice.evaluation import Roll
from fracas.core.dice.scaling import dice_multiplied, repeated
from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import DiceError
from fracas.core.model.actions.action import Action, Kind
from fracas.core.model.actions.effects import ActiveEffect, Effect, NumberChange, with_effects
from fracas.core.model.fight.damage_from import WHOLE, DamageFrom, Factor
from fracas.core.model.fight.events import Lack
from fracas.core.model.fight.lineup import (
    ABSENT,
    AWAY,
    DEAD,
    GONE,
    STANDING,
    UNCONSCIOUS,
    Combatant,
    Reward,
    Status,
)
from fracas.core.model.fight.modifiers import Terms
from fracas.core.model.fight.state import Marks, Summons, Whereabouts
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.orders.order import Order

S = TypeVar("S")
V = TypeVar("V", bound=str)
T = TypeVar("T", bound=str)

_FIXED_MARKS = ("dead", "gifts", "ordered", "ordered_once", "rested")
"""Only the GM changes these, so `restart` need not reset them."""
_RARE_MARKS = ("perished", "whereabouts", "joined", "met", "absorbed", "summons")
"""`restart` resets these only after a `refresh` or a `meet`, so one must follow any change."""


class Fighter(Generic[S, V, T]):
    """A combatant's changing state. `S` is its sheet, `V` its order names, `T` its timer names.

    Each mark (a saved value) is an attribute, or an entry in `timers` if `timed` names it.
    """

    own_marks: ClassVar[type[Any]]
    timed: ClassVar[tuple[str, ...]] = ()

    # Without slots, Python reads attributes slowly once an object has more than 30.
    __slots__ = (
        "_altered", "_defaults", "_dice", "_opening", "_opening_effects", "_opening_rare",
        "_opening_timers", "_own_effects", "_sheets", "absorbed", "active", "base_status", "behind",
        "combatant", "damage", "damage_from", "dead", "effect_timers", "effects", "fled", "gifts",
        "health", "index", "joined", "max_health", "met", "name", "ordered", "ordered_once",
        "orders", "perished", "reloading", "rested",
        "routed", "sheet", "side", "spent", "status", "summons", "timers", "to_be_hit", "track",
        "triggers", "wakes", "warded", "weapon_times", "whereabouts", "wounds",
    )  # fmt: skip

    def __init__(self, index: int, combatant: Combatant[S, V], track: str, max_health: int) -> None:
        self.index = index
        self.combatant = combatant
        self.name = combatant.name
        self.side = combatant.side
        self.wounds = combatant.wounds
        resists = combatant.damage_from or combatant.immune
        self.damage_from = DamageFrom(combatant.damage_from, combatant.immune) if resists else None
        self.behind = False
        self._own_effects = combatant.own_effects()
        self.triggers = [action for action in combatant.actions.values() if action.when]
        self.track = track
        """What the game calls this fighter's health."""
        self.health = self.max_health = max_health
        self.status: Status = STANDING
        self.orders = combatant.plan[0]
        """The orders for the current round, or for the last one played."""

        self.damage = self.joined = 0
        self.fled = self.dead = self.perished = False
        self.whereabouts: Whereabouts | None = None
        self.gifts: Mapping[str, int] = {}
        self.spent: dict[str, int] = {}
        """Points spent by pool. Replace it, never mutate it: the opening state shares it."""
        self.reloading: Mapping[str, int] = {}
        self.ordered: tuple[str, ...] = ()
        self.ordered_once: tuple[str, ...] = ()
        self.met: tuple[str, ...] = ()
        self.absorbed: Mapping[str, int] = {}
        self.summons: Summons | None = None
        self.rested: Mapping[str, int] = {}
        self.timers: dict[T, int] = {}
        """For each timer, the number of round ends until it expires."""
        self.active: dict[str, ActiveEffect] = {}
        self.effect_timers: dict[str, int] = {}

        # `refresh` computes the attributes below.
        self.effects: Mapping[str, Effect] = {}
        self.sheet = combatant.sheet
        """The sheet with the effects' changes applied."""
        self.base_status: Status = STANDING
        """Status from effects and arrival alone, before wounds count."""
        self.weapon_times = 1
        self.to_be_hit = 0
        self.routed = False
        self.warded = False
        self.wakes = False
        """Whether a wound would end one of its effects."""

        self._defaults = Marks._field_defaults | self.own_marks._field_defaults
        self._opening: list[tuple[str, object]] = []
        self._opening_rare: list[tuple[str, object]] = []
        self._opening_timers: dict[Any, int] = {}
        self._opening_effects: Mapping[str, ActiveEffect] = {}
        self._altered = True
        # A simulation meets the same few sheets and dice again and again.
        self._sheets: dict[tuple[NumberChange, ...], S] = {}
        self._dice: dict[object, Weapon] = {}

    def start_from(self, marks: Mapping[str, Any]) -> None:
        """Set the marks that `restart` goes back to."""
        every = {**self._defaults, **marks}
        every["damage"] = max(every["damage"], -self.wounds)
        self._opening_effects = every.pop("effects", {})
        for name in _FIXED_MARKS:
            setattr(self, name, every.pop(name))
        self._opening_rare = [(name, every.pop(name)) for name in _RARE_MARKS]
        self._opening = [(name, mark) for name, mark in every.items() if name not in self.timed]
        self._opening_timers = {name: every[name] for name in self.timed if every[name]}

    def restart(self) -> None:
        for name, mark in self._opening:
            setattr(self, name, mark)
        if self.timers or self._opening_timers:
            self.timers = self._opening_timers.copy()
        if self._altered:
            for name, mark in self._opening_rare:
                setattr(self, name, mark)
            self.active = {}
            self.effect_timers = {}
            for name, active in self._opening_effects.items():
                self.active[name] = active
                if active.rounds is not None:
                    self.effect_timers[name] = active.rounds
            if self.orders is not self.combatant.plan[0]:
                self.set_orders(self.combatant.plan[0])
            self.refresh()
            # Effect timers count down without a `refresh`, so they always need resetting.
            self._altered = bool(self.effect_timers)
        self.update_status()

    def renew(self) -> None:
        """Clear every mark but its standing orders. The caller then refreshes the fighter."""
        for name, mark in self._defaults.items():
            if name != "ordered" and name not in self.timed:
                setattr(self, name, mark)
        self.timers = {}
        self.active = {}
        self.effect_timers = {}

    def marks(self) -> dict[str, Any]:
        """Return the marks that differ from their defaults."""
        timers: dict[str, int] = {**dict.fromkeys(self.timed, 0), **dict(self.timers.items())}
        every = {n: timers[n] if n in timers else getattr(self, n) for n in self._defaults}
        marks = {name: mark for name, mark in every.items() if mark != self._defaults[name]}
        if self.active:
            left = self.effect_timers
            marks["effects"] = {
                n: active._replace(rounds=left.get(n)) for n, active in self.active.items()
            }
        return marks

    def refresh(self) -> None:
        """Recompute everything that depends on the sheet and the effects."""
        self._altered = True
        own = self._worn_down() if self.absorbed else self._own_effects
        effects = (
            {name: effect for name, effect in own.items() if name not in self.active} if own else {}
        )
        for name, active in self.active.items():
            effects[name] = active.effect
        self.effects = effects
        changes: tuple[NumberChange, ...] = ()
        self.weapon_times = 1
        self.to_be_hit = 0
        self.routed = self.warded = self.wakes = unconscious = False
        for effect in effects.values():
            changes += effect.changes
            if effect.weapon_times > self.weapon_times:
                self.weapon_times = effect.weapon_times
            self.to_be_hit += effect.to_be_hit
            self.routed = self.routed or effect.flees
            self.warded = self.warded or effect.absorbs is not None
            self.wakes = self.wakes or effect.until is not None
            unconscious = unconscious or effect.unconscious
        if changes not in self._sheets:
            self._sheets[changes] = with_effects(self.combatant.sheet, effects.values())
        self.sheet = self._sheets[changes]
        self.equip()
        if self.dead or self.perished:
            self.base_status = DEAD
        elif self.is_away:
            self.base_status = AWAY
        elif self.combatant.arrives > 1 and not self.joined:
            self.base_status = ABSENT
        else:
            self.base_status = UNCONSCIOUS if unconscious else STANDING

    def _worn_down(self) -> dict[str, Effect]:
        """Return the sheet's own effects, less what its wards have taken and wounds have ended."""
        effects = {}
        for name, effect in self._own_effects.items():
            if effect.absorbs is None:
                if not (effect.until and name in self.absorbed):
                    effects[name] = effect
            elif (left := effect.absorbs - self.absorbed.get(name, 0)) > 0:
                effects[name] = effect._replace(absorbs=left)
        return effects

    def orders_in(self, round: int) -> tuple[Order[V], ...]:
        plan = self.combatant.plan
        step = round - self.joined if self.joined and round > self.joined else 0
        return plan[step] if step < len(plan) else plan[-1]

    def set_orders(self, orders: tuple[Order[V], ...]) -> None:
        self.orders = orders

    def equip(self) -> None:
        """Compute the game's own numbers from `sheet`."""
        raise NotImplementedError

    def update_status(self) -> None:
        """Compute health and status from the marks."""
        raise NotImplementedError

    def status_when_down(self, by_wounds: Status) -> Status:
        """Return `by_wounds` as the status, unless the fighter is already dead or absent."""
        return self.base_status if self.base_status in GONE else by_wounds

    def healable(self, healing: Weapon | None) -> int:
        """Count the points that this healing could restore. None means a plain number, not dice."""
        return self.lost_health

    def recover(self, points: int, healing: Weapon | None) -> None:
        """Remove damage, up to what the healing can restore."""
        self.damage -= min(points, self.healable(healing))

    @property
    def lost_health(self) -> int:
        lost = self.wounds + self.damage
        return lost if lost > 0 else 0

    @property
    def full_health(self) -> int:
        """The total damage that the fighter can take when unhurt."""
        return self.max_health

    @property
    def is_away(self) -> bool:
        return self.combatant.away if self.whereabouts is None else self.whereabouts != "here"

    @property
    def is_uncalled(self) -> bool:
        """Whether it is a summons on call that nobody has called. No list shows such a one."""
        return bool(self.combatant.on_call) and self.summons is None

    def can_flee(self) -> bool:
        return self.status == STANDING

    def factor(
        self, kind: Kind | None, damage: Weapon | None, name: str = "", roll: Roll | None = None
    ) -> Factor:
        """Return what damage to the fighter is multiplied by.

        `name` is the action's or the effect's. With no `roll`, labelled parts weigh by their means.
        """
        if self.damage_from is None:
            return WHOLE
        return self.damage_from.factor(kind, damage, name, roll)

    def roll_against(self, dice: Dice, damage: Weapon, what: str, who: str) -> Roll:
        """Roll damage that is aimed at the fighter, in as much detail as `factor` needs."""
        if damage.parts and self.damage_from:
            return dice.roll_by_pool(damage.dice, what, who)
        return dice.roll(damage.dice, what, who)

    def wards_against(self, damage: int, strike: int | None = None) -> Terms:
        """List what each ward would take of some damage, oldest first.

        With a `strike`, list instead the wards that are armour and whose rating it does not beat.
        """
        taken = []
        for name, effect in self.effects.items():
            if effect.ward_ar is None:
                meets = strike is None
            else:
                meets = strike is not None and strike <= effect.ward_ar
            if meets and effect.absorbs and damage > 0:
                taken.append((name, min(damage, effect.absorbs)))
                damage -= effect.absorbs
        return tuple(taken)

    def wear_ward(self, name: str, points: int) -> int:
        """Take points off a ward, and return what it has left. The caller then refreshes."""
        effect = self.effects[name]
        left = (effect.absorbs or 0) - points
        if name not in self.active:
            self.absorbed = {**self.absorbed, name: self.absorbed.get(name, 0) + points}
        elif left:
            active = self.active[name]
            self.active[name] = active._replace(
                effect=effect._replace(absorbs=left), whole=active.whole or effect.absorbs
            )
        else:
            self.take_off(name)
        return left

    def wake(self) -> list[str]:
        """End the effects that last until a wound, and name them. The caller then refreshes."""
        ended = [name for name, effect in self.effects.items() if effect.until]
        for name in ended:
            if name in self.active:
                self.take_off(name)
            else:
                self.absorbed = {**self.absorbed, name: self._own_effects[name].absorbs or 1}
        return ended

    def take_off(self, effect: str) -> None:
        del self.active[effect]
        self.effect_timers.pop(effect, None)

    def cushion(self, damage: int) -> Terms:
        """List what takes some damage last of all before health does, for the log."""
        return ()

    def pass_cushion(self, damage: int) -> None:
        """Put some damage that is about to be dealt straight on health, past any `cushion`."""

    def missing(self, pool: str) -> int:
        """Return how many points of a pool rest could bring back."""
        return self.lost_health if pool == self.track else self.spent.get(pool, 0)

    def stop_rest_clocks(self) -> None:
        """Forget the time rested towards each pool that is full."""
        self.rested = {pool: time for pool, time in self.rested.items() if self.missing(pool)}

    @property
    def size(self) -> int:
        """The number that an action's `up_to` is compared with."""
        return self.health

    def meet(self, action: Action) -> None:
        self.met += (action.once_key,)
        self._altered = True

    def cannot_wield(self, action: Action) -> Lack | None:
        """Return the reason why the fighter cannot use a weapon action, or None."""
        return None

    def needs_effect(self, name: str) -> bool:
        """Whether the fighter lacks an effect, or has it as a ward that has lost more than half."""
        own = name
        if own not in self.effects:
            own = next((key for key in self.effects if key.casefold() == name.casefold()), "")
        if not own:
            return True
        left = self.effects[own].absorbs
        if left is None:
            return False
        whole = self.active[own].whole if own in self.active else self._own_effects[own].absorbs
        return whole is not None and 2 * left < whole

    def lacks(self, key: str) -> bool:
        """Whether the sheet has no value for `key`."""
        return getattr(self.sheet, key) is None

    def changes_to(self, key: str) -> Terms:
        """List what each effect adds to one number on the sheet."""
        terms: Terms = ()
        for name, effect in self.effects.items():
            if effect.changes and (by := effect.change_to(key)):
                terms += ((name, by),)
        return terms

    def ease_of_hitting(self) -> Terms:
        if not self.effects:
            return ()
        return tuple(
            (name, effect.to_be_hit) for name, effect in self.effects.items() if effect.to_be_hit
        )

    def left_in(self, pool: str) -> int:
        """Return the points left in a pool: an entry of `pools`, or a spendable sheet number."""
        pools = self.combatant.pools
        full: int = pools[pool] if pool in pools else getattr(self.combatant.sheet, pool)
        left = full - self.spent.get(pool, 0)
        return left if left > 0 else 0

    def spend(self, pool: str, points: int) -> None:
        """Spend points from a pool. A negative number refunds them."""
        spent = self.spent.get(pool, 0) + points
        self.spent = {**self.spent, pool: spent}
        if spent <= 0:
            del self.spent[pool]

    def protection(self) -> Terms:
        """Return the damage that armour and shield stop from each attack."""
        return ()

    def can_pay(self, pool: str, points: int, deliberate: bool = False) -> bool:
        return self.left_in(pool) >= points

    def pools(self) -> dict[str, int]:
        """Return what is left of each pool that is listed, used by an action, or spent from."""
        combatant = self.combatant
        costs = (
            cost for action in combatant.actions.values() for cost in (action.cost, action.upkeep)
        )
        used = (*(cost.pool for cost in costs if cost), *self.spent)
        on_the_sheet = (pool for pool in used if type(getattr(combatant.sheet, pool, None)) is int)
        return {name: self.left_in(name) for name in (*combatant.pools, *on_the_sheet)}

    def number(self, key: str) -> int:
        """Return the current value of a number on the sheet."""
        left = self.left()
        return left[key] if key in left else getattr(self.sheet, key) or 0

    def value_of(self, key: str) -> int:
        """Return the current value of an `@` key: a number on the sheet, or a pool."""
        pool = self.combatant.pool_for(key)
        return self.number(key) if pool is None else self.left_in(pool)

    def in_melee(self, weapon: Weapon) -> Weapon:
        """Multiply a melee weapon's dice by `weapon_times`, and add the effect to its name."""
        if self.weapon_times == 1:
            return weapon
        by = next(
            name
            for name, effect in self.effects.items()
            if effect.weapon_times == self.weapon_times
        )
        key = (weapon.text, weapon.name, weapon.dice.text, by, self.weapon_times)
        if key not in self._dice:
            name = f"{weapon.name or 'weapon'} ({by})"
            self._dice[key] = dice_multiplied(weapon, self.weapon_times)._replace(name=name)
        return self._dice[key]

    def as_weapon(self, action: Action, weapon: Weapon) -> Weapon:
        """Apply the game's and the effects' changes for this kind of weapon to an action's dice."""
        return self.in_melee(weapon) if action.kind == "melee" else weapon

    def dice_of(
        self, action: Action, amount: Amount, strength: int, numbers: tuple[int, ...]
    ) -> Weapon:
        """Return the dice for an action's damage or healing. `numbers` are for its `@` keys."""
        key: object = (action.name, amount.text, numbers)
        if key not in self._dice:
            try:
                dice = amount.given(numbers)
            except DiceError as error:
                raise DiceError(f"{self.name}: {action.name}: {error}") from None
            self._dice[key] = dice._replace(name=dice.name or action.name)
        dice = self.as_weapon(action, self._dice[key]) if action.is_weapon else self._dice[key]
        key = (action.name, amount is action.damage, dice.name, dice.dice.text, strength)
        if action.sums or action.target_sums:
            key = key, action.cost
        if key not in self._dice:
            self._dice[key] = self.at_strength(action, amount, dice, strength)
        return self._dice[key]

    def at_strength(self, action: Action, amount: Amount, dice: Weapon, strength: int) -> Weapon:
        """Repeat the dice once for each point of strength, with no repeat below 0."""
        return repeated(dice, strength)

    def left(self) -> dict[str, int]:
        """Return the remaining health and armour, under the game's own names."""
        return {self.track: self.health}

    def earnings(self) -> dict[str, int]:
        """Return its gold, its experience, and any points that its game counts up."""
        purse: dict[str, int] = {**dict(self.combatant.purse.items())}
        return purse | {name: max(0, purse.get(name, 0) + n) for name, n in self.gifts.items()}

    def gain(self, reward: Reward, points: int) -> None:
        """Add to its gold or experience. A negative number takes away."""
        self.gifts = {**self.gifts, reward: self.gifts.get(reward, 0) + points}

    def level_due(self) -> int | None:
        """Return the highest level that its experience has earned, if that is above its own."""
        levels = self.combatant.levels
        if not levels or self.summons:
            return None
        earned = 1 + bisect_right(levels, self.earnings().get("xp", 0))
        return earned if earned > self.level else None

    @property
    def level(self) -> int:
        return getattr(self.combatant.sheet, "level", None) or 1

    def conditions(self) -> list[str]:
        """List temporary hindrances other than the status, such as reloading."""
        return ["reloading"] if self.reloading else []

    def health_fraction(self) -> float:
        """Return the share of health that is left, from 0 to 1."""
        return max(0, self.health) / self.max_health

    def derived(self) -> Mapping[str, object]:
        raise NotImplementedError


AnyFighter = Fighter[Any, Any, Any]
