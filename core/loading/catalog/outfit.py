"""Giving the names on one sheet their numbers, actions and pools."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fracas.core.dice.weapons import Weapon
from fracas.core.errors import Code, FracasError, quoted
from fracas.core.loading.catalog.arms import Piece, UnknownName, armor_named, weapon_named
from fracas.core.loading.catalog.lists import Listed, equipment_in, spell_meant, spells_in
from fracas.core.loading.catalog.lookup import Catalog, fold_entry
from fracas.core.loading.groups import gold_in
from fracas.core.loading.reader import Given, Location, Reader, is_named_armor
from fracas.core.loading.sheets import WrittenSheet, owned_by, sheet_keys_of
from fracas.core.model.actions.action import Action
from fracas.core.model.catalog import Entry, Gear, catalog_rules
from fracas.core.model.fight.lineup import LISTS, AnyCombatant
from fracas.core.model.fight.names import pool_named
from fracas.core.model.keys.amounts import Amount, Armor, Arms, NamedArms
from fracas.core.model.keys.fields import MAX_NAMED, MAX_NUMBER, CatalogName, Several

# Finding the nearest names is slow, so only this many faults of a file get them.
_MOST_HINTS = 20
_IN_THE_DICE = {"kind", "damage", "notes"}
"""The keys of a weapon's entry that a sheet's weapon stands for in full."""


class Outfitter:
    """Makes the `Outfit` of each sheet of an encounter."""

    def __init__(self, reader: Reader, catalog: Catalog) -> None:
        self.reader = reader
        self.catalog = catalog
        self.keys = sheet_keys_of(catalog.game.key)
        self.rules = catalog_rules(catalog.game.key)
        self._hints_left = _MOST_HINTS
        self._spells_meant: dict[str, str | None] = {}

    def may_hint(self) -> bool:
        self._hints_left -= 1
        return self._hints_left >= 0

    def spell_meant(self, name: str) -> str | None:
        if name not in self._spells_meant and len(self._spells_meant) < 10 * _MOST_HINTS:
            self._spells_meant[name] = spell_meant(self.catalog, name)
        return self._spells_meant.get(name)


class Outfit:
    """What the names on one sheet come to. `checks_needs` is for a member of the party."""

    def __init__(self, outfitter: Outfitter, written: WrittenSheet, *, checks_needs: bool) -> None:
        self._outfitter = outfitter
        self._catalog = outfitter.catalog
        self._written = written
        self._checks_needs = checks_needs
        self._given = dict(written.given)
        self._gear: list[Gear] = []
        self._penalties: Counter[str] = Counter()
        self._actions: dict[str, tuple[Action, Entry]] = {}
        self._pools: dict[str, int] = {}
        self._own_actions = self._own("actions")
        self._shadowed = set(map(fold_entry, self._own_actions))
        # A number that is still dice is not known yet.
        known = {
            key: given
            for key, given in written.given.items()
            if not isinstance(given.value, Amount)
        }
        self._sheet = outfitter.keys.build(self._catalog.game.sheet, known)
        self._unrolled = written.given.keys() - known.keys()

        self._take_weapons()
        self._wear_armor()
        if "equipment" in written.given:
            self._carry(written.given["equipment"])
        if "spells" in written.given:
            self._learn(written.given["spells"])

    def with_numbers(self) -> WrittenSheet:
        """Return the sheet as if its numbers, actions and pools had all been written out."""
        own_pools = self._own("pools")
        pools = {name: n for name, n in self._pools.items() if not pool_named(name, own_pools)}
        pools = own_pools | pools
        actions = {name: self._priced(*listed, pools) for name, listed in self._actions.items()}
        given = dict(self._given)
        for key, value in (("pools", pools), ("actions", self._own_actions | actions)):
            given[key] = given.get(key, Given(None, self._written.location))._replace(value=value)
        return self._written._replace(given=given)

    def worn_by(self, combatant: AnyCombatant) -> AnyCombatant:
        """Finish a combatant that was made from `with_numbers`: take off its armour's penalties."""
        sheet = combatant.sheet
        dice = {number.key: number for number in combatant.dice}
        for key, penalty in self._penalties.items():
            if key in self._given and not self._outfitter.keys.final_text(key, self._given[key]):
                sheet = sheet._replace(**{key: max(0, getattr(sheet, key) + penalty)})
                if key in dice:
                    dice[key] = dice[key]._replace(penalty=penalty)
        return combatant._replace(sheet=sheet, dice=tuple(dice.values()), gear=tuple(self._gear))

    def _own(self, key: str) -> dict[str, Any]:
        return dict(self._written.given[key].value) if key in self._written.given else {}

    def _take_weapons(self) -> None:
        for key, given in self._written.given.items():
            field = self._outfitter.keys.by_name[key].field
            if isinstance(field, NamedArms):
                weapon = self._weapon(key, given.value, field, given.location)
                self._given[key] = given._replace(value=weapon)
            elif isinstance(field, Several) and isinstance(field.each, NamedArms):
                weapons = (
                    self._weapon(key, item, field.each, given.location) for item in given.value
                )
                self._given[key] = given._replace(value=tuple(weapons))

    def _weapon(
        self, key: str, value: Weapon | CatalogName, field: NamedArms, location: Location
    ) -> Weapon:
        if not isinstance(value, CatalogName):
            return value
        is_a_missile = key == "missile"
        try:
            weapon, pieces = weapon_named(
                self._catalog, value, lambda text: Arms.read(field, text), missile=is_a_missile
            )
        except FracasError as error:
            self._refuse(key, error, location)
            return field.stand_in
        self._take(key, pieces, location)
        for piece in () if is_a_missile else pieces:
            self._add_forms(key, piece)
            if piece.entry.sort == "missile":
                why = f"{piece.written} is for shooting: as a {key}, it would strike in melee."
                self._warn(location, f"{why} List it under equipment.", "bad-sheet")
        return weapon

    def _add_forms(self, key: str, piece: Piece) -> None:
        """Add an action for each other use of a weapon, such as a throw or a poisoned blow."""
        for entry in self._catalog.find(piece.written):
            action = entry.action
            if action is None:
                continue
            if entry is piece.entry:
                if action.kind != "melee" or not _IN_THE_DICE.issuperset(action.written):
                    self._add_action(key, entry)
                continue
            # A melee action is made with the main weapon.
            suits_the_hand = action.kind != "melee" or key == self._catalog.game.weapon_key
            if suits_the_hand and (entry.needs == piece.entry.needs or not self._unmet([entry])):
                self._gear.append(Gear(key, piece.written, entry))
                self._add_action(key, entry)

    def _wear_armor(self) -> None:
        worn: dict[str, list[int]] = {}
        for key, given in self._written.given.items():
            if is_named_armor(given.value):
                del self._given[key]
                self._put_on(key, given, worn)
        rules = self._outfitter.rules
        for key in rules.penalties:
            self._penalties[key] = sum(worn.get(key, ()))
        for key, combine in rules.protections.items():
            if key in worn and key not in self._given:
                points = min(MAX_NUMBER, combine(worn[key]))
                self._given[key] = Given(points, self._written.location)

    def _put_on(self, key: str, given: Given, worn: dict[str, list[int]]) -> None:
        """Add to `worn` the numbers of each piece that one key names."""
        try:
            pieces, hits = armor_named(self._catalog, given.value, Armor("").hits)
        except FracasError as error:
            self._refuse(key, error, given.location)
            return
        self._take(key, pieces, given.location)
        if hits:
            worn.setdefault(key, []).append(hits)
        for piece in pieces:
            for number, points in piece.entry.worn.items():
                worn.setdefault(number, []).append(points)
            protections = piece.entry.worn.keys() & self._outfitter.rules.protections
            if protections and all(map(self._has_own_number, protections)):
                why = f"the sheet's own {min(protections)} counts in place of {piece.written}'s."
                self._warn(given.location, f"{why} Keep one of them.", "bad-sheet")

    def _has_own_number(self, key: str) -> bool:
        given = self._written.given.get(key)
        return given is not None and not isinstance(given.value, CatalogName)

    def _carry(self, given: Given) -> None:
        for listed in equipment_in(self._catalog, given):
            usable = [entry for entry in listed.entries if entry.sort in ("missile", "item")]
            self._add_listed("equipment", listed, usable)
            costs = [entry.action.cost for entry in usable if entry.action]
            used_up = [cost.pool for cost in costs if cost and self._is_about(cost.pool, listed)]
            if used_up:
                pool = listed.name if pool_named(listed.name, used_up) else used_up[0]
                self._stock(pool, 1 if listed.how_many is None else listed.how_many)
            elif listed.how_many is not None:
                self._stock(listed.name, listed.how_many)

    def _is_about(self, pool: str, listed: Listed) -> bool:
        """Whether a pool counts the very thing that is listed, as for a potion or a javelin."""
        return listed.entries[0] in self._catalog.find(pool)[:1]

    def _stock(self, name: str, how_many: int) -> None:
        """Count a thing as a pool, unless it is money or a number of the sheet."""
        if self._outfitter.keys.find(name) or gold_in(f"1 {name}") or not name.isprintable():
            return
        pool = pool_named(name, self._pools) or name
        if pool in self._pools or len(self._pools) + len(self._own("pools")) < MAX_NAMED:
            self._pools[pool] = min(MAX_NUMBER, self._pools.get(pool, 0) + how_many)

    def _learn(self, given: Given) -> None:
        knows_a_spell = False
        for listed in spells_in(self._catalog, given):
            self._add_listed("spells", listed, listed.entries)
            knows_a_spell = knows_a_spell or bool(listed.entries)
            is_unknown = not listed.entries and fold_entry(listed.name) not in self._shadowed
            if is_unknown and (meant := self._outfitter.spell_meant(listed.name)):
                why = f"the catalog has no spell called {quoted(listed.name)}, so it is a note."
                self._warn(listed.location, f"{why} Did you mean {quoted(meant)}?", "unknown-spell")
        why_not = self._outfitter.rules.why_no_spells(self._sheet)
        if knows_a_spell and self._checks_needs and why_not:
            self._warn(given.location, f"{why_not}: change class, or drop spells.", "unmet-need")

    def _add_listed(self, key: str, listed: Listed, usable: list[Entry]) -> None:
        self._gear += (Gear(key, listed.name, entry) for entry in listed.entries)
        if fold_entry(listed.name) in self._shadowed:
            return
        added = [entry for entry in usable if self._add_action(key, entry)]
        self._check_needs(listed.name, added[:1], listed.location)

    def _add_action(self, key: str, entry: Entry) -> bool:
        """Give the sheet an entry's action. Return False if it has one of that name already."""
        assert entry.action
        name = entry.action.name
        if fold_entry(name) in self._shadowed or name in self._actions:
            return False
        # A weapon's own name means its plain attack, and not its throw or its charge.
        also = self._catalog.written(entry).other_names if key in LISTS else ()
        self._actions[name] = entry.action._replace(named_in=key, also=tuple(also)), entry
        return True

    def _priced(self, action: Action, entry: Entry, pools: dict[str, int]) -> Action:
        """Give a spell its caster's discounts. Count no shots if no arrows are listed."""
        cost = action.cost
        if cost is None:
            return action
        if action.kind == "spell":
            focus = next((gear.entry for gear in self._gear if gear.entry.focus), None)
            discounts = self._outfitter.rules.discounts(self._sheet, entry, focus)
            return action._replace(cost=cost._replace(discounts=discounts))
        is_counted = pool_named(cost.pool, pools) or self._outfitter.keys.find(cost.pool)
        return action._replace(cost=None) if action.kind == "ranged" and not is_counted else action

    def _take(self, key: str, pieces: Sequence[Piece], location: Location) -> None:
        self._gear += (Gear(key, *piece) for piece in pieces)
        name = " + ".join(piece.written for piece in pieces)
        self._check_needs(name, [piece.entry for piece in pieces], location)

    def _unmet(self, entries: Sequence[Entry]) -> list[tuple[str, int, int]]:
        """List (key, number, need) for each number that is too low to use the entries together."""
        needs: Counter[str] = Counter()
        for entry in entries:
            needs.update(entry.needs)
        numbers = {key: getattr(self._sheet, key) for key in needs if key not in self._unrolled}
        known = {key: number for key, number in numbers.items() if type(number) is int}
        return [(key, number, needs[key]) for key, number in known.items() if number < needs[key]]

    def _check_needs(self, name: str, entries: Sequence[Entry], location: Location) -> None:
        for key, number, needed in self._unmet(entries) if self._checks_needs else ():
            why = f"{name} needs {key} {needed}, and the sheet has {number}."
            self._warn(location, why, "unmet-need")

    def _warn(self, location: Location, why: str, code: Code) -> None:
        message = f"{self._written.name}: {why}"
        self._outfitter.reader.warn(location, message, code)

    def _refuse(self, key: str, error: FracasError, location: Location) -> None:
        message = f"{key}{owned_by(self._written.name)}: {error}"
        if isinstance(error, UnknownName) and self._outfitter.may_hint():
            message += error.hint()
        self._outfitter.reader.fault(location, message, "bad-value")
