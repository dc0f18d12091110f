"""A Palladium fighter in a battle."""

from typing import Literal, NamedTuple, TypedDict

from fracas.core.dice.weapons import Weapon
from fracas.core.games.palladium import timing
from fracas.core.games.palladium.exchange import absorb
from fracas.core.games.palladium.rolls import DefenceKind, ReactionKind
from fracas.core.games.palladium.saves import save_named
from fracas.core.games.palladium.sheet import Marks, Rules, Sheet
from fracas.core.games.palladium.units import is_sdc
from fracas.core.model.actions.action import Action
from fracas.core.model.fight.events import Lack
from fracas.core.model.fight.fighter import Fighter
from fracas.core.model.fight.lineup import DEAD, FLED, UNCONSCIOUS, Combatant
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import Order, in_slot

VerbName = Literal[
    "strike", "called-broad", "called-small", "called-field", "breath", "rearm",
    "parry", "dodge", "entangle", "no-defense", "pass", "flee", "spell", "item",
]  # fmt: skip
Timer = Literal["pinned", "entangling"]
PalladiumOrder = Order[VerbName]

STRIKE: PalladiumOrder = Order("strike")
_PARRY: PalladiumOrder = Order("parry", "defence")
COMA = "coma"
TIMERS: tuple[Timer, ...] = ("pinned", "entangling")


class Derived(TypedDict):
    attack: str
    seconds: list[int]
    dodge_time: int
    strike: int
    parry: int
    dodge: int
    entangle: int
    roll_with_impact: int
    initiative: int
    crit: int
    pe: int | None
    ar: int | None
    natural_ar: int | None
    breaths_left: int | None
    pinned: bool
    disarmed: bool


class _Numbers(NamedTuple):
    """What a sheet comes to under some effects."""

    bonuses: dict[DefenceKind, int]
    next_timing: tuple[tuple[int, ...], int]
    """The seconds of each attack and the time a dodge costs, used from the next round on."""
    impact_bonus: int | None
    natural_ar: int | None


class PalladiumFighter(Fighter[Sheet, VerbName, Timer]):
    own_marks = Marks
    timed = TIMERS

    __slots__ = (
        "_full_mdc", "_numbers", "_rules",
        "ar", "armor_damage", "attacked", "attacks_left", "attacks_made",
        "bonuses", "breaths_used", "defence", "disarmed", "dodge_time", "helps", "hp_damage",
        "impact_bonus", "mdc", "mdc_damage", "mega_creature", "mega_damage", "natural_ar",
        "next_timing", "offences", "ordered_defence_bonus", "owed", "passes", "rank", "sdc",
        "second", "seconds", "setbacks",
    )  # fmt: skip

    def __init__(
        self, index: int, combatant: Combatant[Sheet, VerbName], rules: Rules, mega_damage: bool
    ) -> None:
        sheet = combatant.sheet
        super().__init__(index, combatant, "hp", sheet.hp or sheet.mdc or 1)
        self.mega_damage = mega_damage
        self.mega_creature = sheet.hp is None
        self._rules = rules
        self.behind = sheet.behind
        self._full_mdc = 0 if self.mega_creature else sheet.mdc or 0
        self.sdc = sheet.sdc
        self.mdc = self._full_mdc

        self.armor_damage = self.mdc_damage = self.hp_damage = self.rank = self.breaths_used = 0
        self.attacked = self.disarmed = False
        self._numbers: dict[object, _Numbers] = {}
        self.set_orders(self.orders)
        self.equip()
        self.begin_round()

    def set_orders(self, orders: tuple[PalladiumOrder, ...]) -> None:
        """Set the round's attacks and defence. The last attack order repeats, unless an item."""
        self.orders = orders
        self.offences = in_slot(orders, "action")
        if not self.offences or self.offences[-1].verb == "item":
            self.offences.append(STRIKE)
        self.defence = next(iter(in_slot(orders, "defence")), _PARRY)
        self.ordered_defence_bonus = total(self.defence.modifiers)
        self.passes = all(order.verb == "pass" for order in self.offences)
        self.helps = any(order.action and not order.action.hostile for order in self.offences)

    def offence(self, number: int) -> PalladiumOrder:
        """Return the order for one of the round's attacks, counting from 0."""
        offences = self.offences
        return offences[number] if number < len(offences) else offences[-1]

    def equip(self) -> None:
        """Take the numbers for the present effects, which a simulation meets again and again."""
        key = tuple([effect.changes for effect in self.effects.values()]) if self.effects else ()
        if key not in self._numbers:
            self._numbers[key] = self._work_out_numbers()
        self.bonuses, self.next_timing, self.impact_bonus, self.natural_ar = self._numbers[key]
        self.ar = self.sheet.ar

    def _work_out_numbers(self) -> _Numbers:
        sheet = self.sheet
        rules = self._rules
        bonuses: dict[DefenceKind, int] = {
            "parry": sheet.parry,
            "dodge": self._from_parry("dodge", 2) if sheet.dodge is None else sheet.dodge,
            "entangle": (
                self._from_parry("entangle", -2) if sheet.entangle is None else sheet.entangle
            ),
        }
        dodge_time = self._given(sheet.dodge_time, "dodge_time", timing.dodge_time(sheet.attacks))
        next_timing = (
            rules.chart.get(sheet.attacks) or timing.seconds(sheet.attacks),
            max(0, min(timing.SECONDS, dodge_time)),
        )
        impact_bonus = None if sheet.cornered or rules.cornered else sheet.roll_with_impact
        natural_ar = sheet.natural_ar
        if natural_ar is None and self.effects:
            natural_ar = max(0, self._given(None, "natural_ar", 0)) or None
        return _Numbers(bonuses, next_timing, impact_bonus, natural_ar)

    def _from_parry(self, defence: DefenceKind, offset: int) -> int:
        """Work out the bonus to dodge or entangle, for a sheet that gives only `parry`."""
        bonus = self.combatant.sheet.parry + offset
        return bonus + total(self.defence_modifiers(defence)) if self.effects else bonus

    def _given(self, number: int | None, key: str, derived: int) -> int:
        """Return the sheet's number if it has one, or else the default plus any effects."""
        if number is not None:
            return number
        for effect in self.effects.values():
            derived += effect.change_to(key)
        return derived

    def begin_round(self) -> None:
        self.seconds, self.dodge_time = self.next_timing
        self.attacks_left = 0 if self.passes else len(self.seconds)
        self.attacks_made = 0
        self.second: int | None = None
        """The second of the current attack, under the Timing Chart."""
        self.setbacks = 0
        """The number of dodges and fumbles, each of which delays later attacks."""
        self.owed = 0
        """The attacks still to be lost to an action that takes several."""

    def update_status(self) -> None:
        lost = self.wounds + self.damage
        lost = lost if lost > 0 else 0
        taken, past = absorb(lost, self.sheet.sdc)
        if self.hp_damage > past:
            past = min(lost, self.hp_damage)
            taken = lost - past
        self.sdc = self.sheet.sdc - taken
        self.mdc = self._full_mdc and max(0, self._full_mdc - self.mdc_damage)
        health = self.health = self.max_health - past
        if health > 0:
            self.status = FLED if self.fled else self.base_status
        elif self.sheet.pe is None or health < -self.sheet.pe:
            self.status = DEAD
        else:
            self.status = self.status_when_down(UNCONSCIOUS)

    def healable(self, healing: Weapon | None) -> int:
        return self.sheet.sdc - self.sdc if healing and is_sdc(healing) else self.lost_health

    def recover(self, points: int, healing: Weapon | None) -> None:
        """Restore hit points and then SDC; or only SDC, if the healing is marked S.D.C."""
        if healing and is_sdc(healing):
            self.hp_damage = self.max_health - self.health
        else:
            self.hp_damage = max(0, self.hp_damage - points)
        super().recover(points, healing)

    def lacks(self, key: str) -> bool:
        if key == "ar":
            return not self.asdc
        return key not in ("dodge", "entangle", "dodge_time", "natural_ar") and super().lacks(key)

    def save_bonus(self, name: str) -> int:
        """Return the bonus to a saving throw. Dodge and parry default to their combat bonuses."""
        own = save_named(name, self.sheet.saves)
        if (name == "dodge" or name == "parry") and (own is None or fold_key(own) != name):
            return self.bonuses["dodge" if name == "dodge" else "parry"]
        return 0 if own is None else self.sheet.saves[own]

    def wear(self, *, to_mdc: int = 0, to_armor: int = 0) -> Terms:
        """Damage the armour. Return what M.D.C. and other armour each absorb of a hit."""
        self.mdc_damage += to_mdc
        self.mdc -= to_mdc
        self.armor_damage += to_armor
        return ("mdc", to_mdc), ("asdc", to_armor)

    def cushion(self, damage: int) -> Terms:
        return (("sdc", min(damage, self.sdc)),)

    def pass_cushion(self, damage: int) -> None:
        self.hp_damage = self.missing("hp") + damage

    def missing(self, pool: str) -> int:
        """Also count a coma as something that is missing, so that it has a clock of its own."""
        lost_hp = self.max_health - self.health
        own = {
            "hp": lost_hp,
            "sdc": self.sheet.sdc - self.sdc,
            "asdc": self.armor_damage,
            "mdc": lost_hp if self.mega_creature else self.mdc_damage,
            COMA: int(self.health <= 0),
        }
        return own[pool] if pool in own else super().missing(pool)

    @property
    def has_breath(self) -> bool:
        return self.sheet.breath is not None and self.breaths_used < self.sheet.breaths

    @property
    def asdc(self) -> int:
        return max(0, (self.sheet.asdc or 0) - self.armor_damage)

    @property
    def weapon(self) -> Weapon:
        weapons = self.sheet.damage
        if self.disarmed or not weapons:
            return self.in_melee(self.sheet.unarmed)
        return self.in_melee(weapons[self.attacks_made % len(weapons)])

    @property
    def can_be_disarmed(self) -> bool:
        return bool(self.sheet.damage) and not self.combatant.natural_weapons

    def cannot_wield(self, action: Action) -> Lack | None:
        return "weapon" if action.kind == "melee" and self.disarmed else None

    def defence_modifiers(self, kind: ReactionKind) -> Terms:
        """List what each effect adds to a defence.

        A bonus that derives from `parry` takes an effect's `parry`, unless the effect names it too.
        """
        key = kind.replace(" ", "_")
        if getattr(self.sheet, key) is not None:
            return self.changes_to(key)
        changes = (
            (name, effect.change_to(key if effect.names(key) else "parry"))
            for name, effect in self.effects.items()
        )
        return tuple(term for term in changes if term[1])

    def number(self, key: str) -> int:
        numbers = {"dodge": self.bonuses["dodge"], "entangle": self.bonuses["entangle"]}
        numbers["dodge_time"] = self.next_timing[1]
        if key in numbers:
            return numbers[key]
        return self.left_in(key) if key in ("ppe", "isp") else super().number(key)

    def left(self) -> dict[str, int]:
        left = {"asdc": self.asdc, "sdc": self.sdc, "hp": self.health}
        return {"mdc": self.mdc, **left} if self._full_mdc else left

    def conditions(self) -> list[str]:
        held: list[str] = [name for name in TIMERS if name in self.timers]
        return [*held, *(["disarmed"] if self.disarmed else []), *super().conditions()]

    @property
    def full_health(self) -> int:
        return self.max_health + self.sheet.sdc

    def health_fraction(self) -> float:
        return (max(0, self.health) + self.sdc) / self.full_health

    def derived(self) -> Derived:
        sheet = self.sheet
        weapons = (sheet.unarmed,) if self.disarmed or not sheet.damage else sheet.damage
        return {
            "attack": ", ".join(self.in_melee(weapon).dice.text for weapon in weapons),
            "seconds": list(self.next_timing[0]),
            "dodge_time": self.next_timing[1],
            "strike": sheet.strike,
            "parry": self.bonuses["parry"],
            "dodge": self.bonuses["dodge"],
            "entangle": self.bonuses["entangle"],
            "roll_with_impact": sheet.roll_with_impact,
            "initiative": sheet.initiative,
            "crit": sheet.crit,
            "pe": sheet.pe,
            "ar": sheet.ar if self.asdc else None,
            "natural_ar": self.natural_ar,
            "breaths_left": max(0, sheet.breaths - self.breaths_used) if sheet.breath else None,
            "pinned": "pinned" in self.timers,
            "disarmed": self.disarmed,
        }
