"""A character or monster in a fight."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from fracas.core.dice.tree import plain
from fracas.core.dice.weapons import Weapon
from fracas.core.games.tnt.combat import missile_extra, monster_adds, monster_dice, personal_adds
from fracas.core.games.tnt.editions import EDITIONS
from fracas.core.games.tnt.saves import Save
from fracas.core.games.tnt.sheet import Attribute, Marks, Rules, Sheet, spite_is_on
from fracas.core.games.tnt.tricks import Might, condition
from fracas.core.model.actions.action import Action
from fracas.core.model.actions.effects import with_effects
from fracas.core.model.fight.fighter import Fighter
from fracas.core.model.fight.lineup import (
    DEAD,
    FLED,
    PARTY,
    STANDING,
    UNCONSCIOUS,
    Combatant,
    Reward,
)
from fracas.core.model.fight.modifiers import Terms, total
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import Order, in_slot

VerbName = Literal[
    "fight", "parry", "all-out", "called-shot", "killing-blow", "mess-with-mage", "cast", "shoot",
    "first-aid", "berserk", "soak", "roll-with-punch", "subdue", "pass", "flee",
    "ranged", "spell", "item",
]  # fmt: skip
Timer = Literal["knocked_out", "berserk"]
TntOrder = Order[VerbName]

FIGHT: TntOrder = Order("fight")


class Derived(TypedDict):
    attack: str
    adds: int
    missile: str | None
    missile_adds: int | None
    armor: int
    casts_left: int
    punch_penalty: int
    knocked_out: int


class TntFighter(Fighter[Sheet, VerbName, Timer]):
    own_marks = Marks
    timed = ("knocked_out", "berserk")

    __slots__ = (
        "_bare", "_deaths_door", "_edition", "_extra_dice", "_full_st", "_own_adds", "_warrior",
        "adds", "ap", "by_face", "casts_made", "counts_sixes", "dice", "extra_modifiers", "extras",
        "full_armor", "just_spent", "missile", "missile_adds", "monster", "order", "own_order",
        "punch_penalty", "st_left", "tallied", "weapon", "wizard",
    )  # fmt: skip

    def __init__(self, index: int, combatant: Combatant[Sheet, VerbName], rules: Rules) -> None:
        sheet = combatant.sheet
        self.monster = sheet.mr is not None
        track = "mr" if self.monster else "con"
        super().__init__(index, combatant, track, sheet.mr or sheet.con or 1)
        self.wizard = fold_key(sheet.class_) == "wizard"
        self.counts_sixes = any(trigger.when and trigger.when.sixes for trigger in self.triggers)
        self.by_face = self.counts_sixes or spite_is_on(rules)
        """Whether the fighter's rolls need each die's face, and not only the sum."""
        self._warrior = fold_key(sheet.class_) == "warrior"
        self._edition = EDITIONS[rules.edition]
        self._deaths_door = rules.deaths_door and not self.monster

        self.casts_made = self.punch_penalty = self.ap = 0
        self.tallied = False
        self.just_spent: Mapping[str, int] = {}
        """Points spent in this round, which lower attributes only from the next."""
        self.set_orders(self.orders)
        self.equip()

    def set_orders(self, orders: tuple[TntOrder, ...]) -> None:
        self.orders = orders
        self.order = self.own_order = next(iter(in_slot(orders, "action")), FIGHT)
        """The main order. A round may put another in place of `own_order`."""
        self.extras = in_slot(orders, "extra")
        self.extra_modifiers = tuple(term for order in self.extras for term in order.modifiers)

    def equip(self) -> None:
        edition = self._edition
        own_sheet = self.combatant.sheet
        self._full_st = self.sheet.st or 0
        self.st_left = 0 if self.sheet.st is None else self.sheet.st - self.spent.get("st", 0)
        """Current ST. It is below 0 if the fighter spent ST from an effect that has ended."""
        if own_sheet.st and self.st_left <= 0 and self.dies_at_no_strength:
            self.perished = True
        sheet = self.sheet = self._less_spent(self.sheet)
        self.full_armor = sheet.armor
        level = 0
        if self._warrior:
            level = sheet.level
            # A warrior doubles the armour on the sheet, and not what an effect adds.
            self.full_armor = max(0, 2 * own_sheet.armor + total(self.changes_to("armor")))
        self._extra_dice = level if edition.warrior_dice else 0
        self._own_adds = self._personal_adds(sheet) + (level if edition.warrior_adds else 0)
        if sheet.adds is None and self.effects:
            self._own_adds += total(self.changes_to("adds"))
        self.missile = sheet.missile and self._trained(sheet.missile)
        self.missile_adds = self._own_adds
        """A monster's missile includes the adds of its MR, as its weapon does."""
        if not self.monster:
            self.missile_adds += missile_extra(sheet.dex, edition)
        self.dice = monster_dice(self.max_health) + self._extra_dice
        """The number of d6 to roll with no weapon."""
        self.wield(sheet.weapon and self.in_melee(self._trained(sheet.weapon)))

    @property
    def dies_at_no_strength(self) -> bool:
        return self._edition.dies_at_no_strength and not self.monster

    def wield(self, weapon: Weapon | None) -> None:
        """Set the melee weapon. For a monster it replaces the dice and adds from its rating."""
        self.weapon = weapon
        self.adds = self._own_adds
        self._bare = weapon is None

    def _less_spent(self, sheet: Sheet) -> Sheet:
        if "st" not in self.spent and "wiz" not in self.spent:
            return sheet
        st = self.spent.get("st", 0) - self.just_spent.get("st", 0)
        wiz = self.spent.get("wiz", 0) - self.just_spent.get("wiz", 0)
        return sheet._replace(
            st=sheet.st and max(0, sheet.st - st), wiz=sheet.wiz and max(0, sheet.wiz - wiz)
        )

    def _personal_adds(self, sheet: Sheet) -> int:
        if sheet.adds is not None or self.monster:
            return sheet.adds or 0
        edition = self._edition
        return personal_adds(edition, st=sheet.st, dex=sheet.dex, lk=sheet.lk, spd=sheet.spd).adds

    def _trained(self, weapon: Weapon) -> Weapon:
        return weapon.with_more_d6(self._extra_dice) if self._extra_dice else weapon

    def as_weapon(self, action: Action, weapon: Weapon) -> Weapon:
        return super().as_weapon(action, self._trained(weapon))

    def update_status(self) -> None:
        taken = self.wounds + self.damage
        health = self.max_health - taken if taken > 0 else self.max_health
        if self.monster:
            health = health if health > 0 else 0
            self._shrink(health)
        self.health = health
        if self._deaths_door:
            status = condition(health, self.max_health)
        else:
            status = STANDING if health > 0 else DEAD
        if status == STANDING:
            asleep = "knocked_out" in self.timers
            status = self.status_when_down(UNCONSCIOUS) if asleep else self.base_status
            status = FLED if self.fled else status
        elif status != DEAD:
            status = self.status_when_down(status)
        self.status = status

    def _shrink(self, mr: int) -> None:
        if self._edition.dice_shrink:
            self.dice = monster_dice(mr) + self._extra_dice
        if self._bare and self.sheet.adds is None:
            self.adds = monster_adds(mr) + self._own_adds
        if self._bare and self.weapon_times > 1:
            self.weapon = self.in_melee(self.plain_weapon)

    @property
    def plain_weapon(self) -> Weapon:
        """The sheet's weapon, or a monster's own dice, before any effect multiplies them."""
        if self.sheet.weapon:
            return self._trained(self.sheet.weapon)
        dice = plain(self.dice, 6)
        return Weapon(dice.text, "", dice, self.dice, 6 * self.dice)

    @property
    def might(self) -> Might:
        return Might(self.weapon, self.dice, self.adds)

    @property
    def casting(self) -> bool:
        verb = self.order.verb
        return verb == "spell" or (verb == "cast" and self.casts_made < self.sheet.casts)

    def attribute(self, name: Attribute) -> int | None:
        """Return an attribute. CON is current health, which for a monster is its rating (MR)."""
        value: int | None = self.health if name == "con" else getattr(self.sheet, name)
        return value

    def lacks(self, key: str) -> bool:
        return key != "adds" and super().lacks(key)

    def number(self, key: str) -> int:
        return self.adds if key == "adds" else super().number(key)

    def left_in(self, pool: str) -> int:
        if pool != "st":
            return super().left_in(pool)
        return max(0, self._full_st - self.spent.get("st", 0))

    def can_pay(self, pool: str, points: int, deliberate: bool = False) -> bool:
        return self.left_in(pool) - points >= (1 if pool == "st" and points else 0)

    def protection(self) -> Terms:
        return (("armor", self.full_armor),)

    def earn(self, save: Save | None) -> None:
        if save and self.earns_points:
            self.ap += save.ap

    @property
    def earns_points(self) -> bool:
        return self.side == PARTY and not self.summons and self.combatant.has_a_share

    def explained(self, save: Save, attribute: str) -> Save:
        return save._replace(effects=self.changes_to(attribute))

    def earnings(self) -> dict[str, int]:
        """Adventure points are the party's experience."""
        points = max(0, self.sheet.ap + self.ap)
        return super().earnings() | ({"ap": points, "xp": points} if self.side == PARTY else {})

    def gain(self, reward: Reward, points: int) -> None:
        if reward == "xp" and self.side == PARTY:
            self.ap += points
        else:
            super().gain(reward, points)

    def adds_from_effects(self) -> Terms:
        """List each effect's change to the fighter's adds, direct or through an attribute."""
        terms = []
        for name, effect in self.effects.items():
            others = (effect for other, effect in self.effects.items() if other != name)
            without = self._less_spent(with_effects(self.combatant.sheet, others))
            by = self._personal_adds(self.sheet) - self._personal_adds(without)
            terms.append((name, by + (effect.change_to("adds") if without.adds is None else 0)))
        return tuple(term for term in terms if term[1])

    def derived(self) -> Derived:
        return {
            "attack": (self.weapon or self.plain_weapon).dice.text,
            "adds": self.adds,
            "missile": self.missile.dice.text if self.missile else None,
            "missile_adds": self.missile_adds if self.missile else None,
            "armor": self.full_armor,
            "casts_left": max(0, self.sheet.casts - self.casts_made),
            "punch_penalty": self.punch_penalty,
            "knocked_out": self.timers.get("knocked_out", 0),
        }
