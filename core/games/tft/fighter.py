"""A figure (this game's word for a combatant) in a fight: its wounds, weapons and stance."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from fracas.core.dice.scaling import at_least, repeated
from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.games.tft.exchange import DefenceKind
from fracas.core.games.tft.rolls import Deed, deed_penalty
from fracas.core.games.tft.sheet import Marks, Rules, Sheet, WeaponKey, goes_first, is_missile_spell
from fracas.core.model.actions.action import Action
from fracas.core.model.fight.events import Fallback, Lack
from fracas.core.model.fight.fighter import Fighter
from fracas.core.model.fight.lineup import DEAD, FLED, STANDING, UNCONSCIOUS, Combatant
from fracas.core.model.fight.modifiers import Terms
from fracas.core.model.keys.amounts import Amount
from fracas.core.model.orders.order import Order

VerbName = Literal[
    "attack", "parry", "block", "defend", "dodge", "pass", "flee", "ranged", "spell", "item"
]
Timer = Literal["down", "reeling", "rearming", "readying_spare"]
TftOrder = Order[VerbName]
Evaded = Literal["blows", "missiles"]

_REELING = -2
_WEAK = -3
_WEAK_AT = 3
_CONDITIONS: tuple[Timer, ...] = ("down", "reeling", "rearming")


class Held(NamedTuple):
    key: WeaponKey | None
    """The weapon's key on the sheet; None for bare hands."""
    weapon: Weapon


BARE_HANDS = Held(None, parse_weapon("bare hands 1d-3"))
ATTACK: TftOrder = Order("attack")


class Stance(NamedTuple):
    """A figure's attacks and defences for one turn, from its orders and what it holds."""

    main: Held
    moves: tuple[tuple[TftOrder, Held], ...] = ()
    """The orders to carry out when the figure acts, each with its weapon."""
    defences: Mapping[DefenceKind, Terms] = {}
    """The ordered defences, most preferred first, each with its modifiers."""
    parries_with: Held = BARE_HANDS
    two_weapons: bool = False
    evades: Evaded | None = None
    """The kind of attack that must roll four dice, not three, to hit the figure."""
    undefended: bool = False
    """Whether the figure cannot parry or block in this turn."""
    set_aside: tuple[Fallback, ...] = ()


HELPLESS = Stance(BARE_HANDS, undefended=True)


class Derived(TypedDict):
    adj_dx: int
    attack: str
    off_weapon: str | None
    armor: int
    shield: int
    reeling: bool
    knocked_down: bool
    rearming: bool


class Figure(Fighter[Sheet, VerbName, Timer]):
    own_marks = Marks
    timed = (*_CONDITIONS, "readying_spare")
    stance: Stance

    __slots__ = (
        "_multiplied", "_planned_stances", "_unconscious_at", "_weak_at", "attacked", "broken",
        "broken_actions", "deeds", "falls_at", "fumbled_a_shot", "has_shot", "just_reeled",
        "legacy", "lost", "may_go_first", "natural", "reels_at", "shield_lost", "stance", "stances",
        "taken",
    )  # fmt: skip

    def __init__(self, index: int, combatant: Combatant[Sheet, VerbName], rules: Rules) -> None:
        st = combatant.sheet.st
        super().__init__(index, combatant, "st", st)
        self.legacy = rules.edition == "legacy"
        self._unconscious_at = 0 if self.legacy else 1
        # A small creature is not weak until it has lost some ST.
        self._weak_at = min(_WEAK_AT, st - 1)
        self.reels_at, self.falls_at = (15, 25) if st >= 50 else (9, 16) if st >= 30 else (5, 8)
        self.natural = combatant.natural_weapons
        self.behind = combatant.sheet.behind
        self.may_go_first = any(map(goes_first, combatant.actions.values()))
        self.broken: tuple[WeaponKey, ...] = ()
        self.broken_actions: tuple[str, ...] = ()
        self.shield_lost = False
        self.just_reeled = False
        """Whether a wound has made the figure reel since its place in the order last came."""
        self.stances: dict[object, Stance] = {}
        """A cache of stances under the present orders, by the state of the weapons and shield."""
        self._planned_stances = {id(self.orders): self.stances}
        self._multiplied = False
        self.begin_turn(HELPLESS)

    def set_orders(self, orders: tuple[TftOrder, ...]) -> None:
        """Go on to a step of the plan. Each step keeps its stances, for a simulation to reuse."""
        self.stances = self._planned_stances.setdefault(id(orders), {})
        self.orders = orders

    def equip(self) -> None:
        """Recompute the held weapons, so that an effect applies even in the middle of a turn."""
        if self.weapon_times == 1 and not self._multiplied:
            return
        stance = self.stance
        self._multiplied = self.weapon_times > 1
        for stances in (self.stances, *self._planned_stances.values()):
            stances.clear()
        self.stance = stance._replace(
            main=self._held(stance.main.key),
            moves=tuple((order, self._held(held.key)) for order, held in stance.moves),
            parries_with=self._held(stance.parries_with.key),
        )

    def begin_turn(self, stance: Stance) -> None:
        self.stance = stance
        self.deeds: list[Deed] = []
        self.lost: tuple[WeaponKey, ...] = ()
        """The weapons lost in this turn."""
        self.taken = 0
        self.attacked = False
        """Whether a blow, a shot or a spell has been aimed at the figure in this stance."""
        self.has_shot = self.fumbled_a_shot = False

    def update_status(self) -> None:
        """Compute health and status. Wounds and fatigue (spent ST) both come off ST."""
        taken = self.wounds + self.damage
        health = self.max_health - taken if taken > 0 else self.max_health
        if self.spent:
            health -= self.spent.get("st", 0)
        self.health = health
        if health > self._unconscious_at or health == self.max_health:
            self.status = FLED if self.fled else self.base_status
        elif health == self._unconscious_at:
            self.status = self.status_when_down(UNCONSCIOUS)
        else:
            self.status = DEAD

    @property
    def adj_dx(self) -> int:
        reeling = _REELING if "reeling" in self.timers else 0
        return self.sheet.dx + reeling + (_WEAK if self.health <= self._weak_at else 0)

    def dx_modifiers(self) -> Terms:
        """List the modifiers that turn the sheet's DX into the adjusted DX."""
        reeling = (("reeling", _REELING),) if "reeling" in self.timers else ()
        weak = (("weak", _WEAK),) if self.health <= self._weak_at else ()
        return self.changes_to("dx") + reeling + weak

    def cost_of(self, deed: Deed) -> Terms:
        """Return the DX penalty on another attack, parry or block, given this turn's `deeds`."""
        earlier = self.deeds
        two_weapons = self.stance.two_weapons
        if not earlier and not two_weapons:
            return ()
        if self.natural and deed == "attack":
            earlier = [earlier_deed for earlier_deed in earlier if earlier_deed != "attack"]
        penalty = deed_penalty(deed, earlier, two_weapons)
        return (("busy", -penalty),) if penalty else ()

    def evades(self, what: Evaded) -> bool:
        return self.stance.evades == what and self.status == STANDING and "down" not in self.timers

    def left_in(self, pool: str) -> int:
        return max(0, self.health) if pool == "st" else super().left_in(pool)

    def missing(self, pool: str) -> int:
        return self.spent.get("st", 0) if pool == "fatigue" else super().missing(pool)

    def can_pay(self, pool: str, points: int, deliberate: bool = False) -> bool:
        """Whether the figure can pay and stay conscious or, for a deliberate order, alive."""
        if pool != "st" or not points:
            return self.left_in(pool) >= points
        left = self.health - points
        if deliberate:
            return left >= self._unconscious_at
        return left > self._unconscious_at

    def at_strength(self, action: Action, amount: Amount, dice: Weapon, strength: int) -> Weapon:
        """Sum a missile spell's dice as one roll. In `legacy` it deals at least its ST cost."""
        if amount is not action.damage or not is_missile_spell(action):
            return super().at_strength(action, amount, dice, strength)
        summed = repeated(dice, strength, one_sum=True)
        cost = action.cost
        if self.legacy and cost and cost.pool == "st" and cost.points:
            return at_least(summed, cost.points * strength)
        return summed

    @property
    def size(self) -> int:
        return self.max_health

    def cannot_wield(self, action: Action) -> Lack | None:
        if action.kind == "melee":
            return "weapon" if "weapon" in self.broken else None
        return "broken" if action.name in self.broken_actions else None

    @property
    def faces_rear(self) -> bool:
        """Whether the figure is on the ground, or spends this turn picking up a weapon."""
        timers = self.timers
        picks_up = timers.get("rearming") == 1 and "readying_spare" not in timers
        return picks_up or "down" in timers or self.status == UNCONSCIOUS

    @property
    def shield(self) -> int:
        return 0 if self.shield_lost else self.sheet.shield

    def protection(self) -> Terms:
        return ("shield", 0 if self.faces_rear else self.shield), ("armor", self.sheet.armor)

    def can_flee(self) -> bool:
        return self.status == STANDING and "down" not in self.timers

    def can_use(self, held: Held) -> bool:
        return self.status == STANDING and "down" not in self.timers and held.key not in self.lost

    def can_defend(self, kind: DefenceKind) -> bool:
        if self.stance.undefended or self.status != STANDING or "down" in self.timers:
            return False
        held = self.stance.parries_with
        if kind == "block":
            return self.shield > 0
        return bool(held.key) and self.can_use(held) and not self.natural

    def in_hand(self) -> list[Held]:
        """List the usable weapons, main one first, or else bare hands."""
        keys: list[WeaponKey] = ["weapon", "off_weapon"]
        if self.broken:
            keys = ["spare" if key == self.broken[0] else key for key in keys]
        whole = [key for key in keys if key not in self.broken and self._weapon(key)]
        return [self._held(key) for key in whole] or [self._held(None)]

    def _weapon(self, key: WeaponKey | None) -> Weapon | None:
        sheet = self.sheet
        weapons = {"weapon": sheet.weapon, "off_weapon": sheet.off_weapon, "spare": sheet.spare}
        return weapons[key] if key else None

    def _held(self, key: WeaponKey | None) -> Held:
        return Held(key, self.in_melee(self._weapon(key) or BARE_HANDS.weapon))

    def conditions(self) -> list[str]:
        return [*(name for name in _CONDITIONS if name in self.timers), *super().conditions()]

    def derived(self) -> Derived:
        main, *off = self.in_hand()
        return {
            "adj_dx": self.adj_dx,
            "attack": main.weapon.dice.text,
            "off_weapon": off[0].weapon.dice.text if off else None,
            "armor": self.sheet.armor,
            "shield": self.shield,
            "reeling": "reeling" in self.timers,
            "knocked_down": "down" in self.timers,
            "rearming": "rearming" in self.timers,
        }
