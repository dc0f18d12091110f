"""Keeping a sheet's `equipment` in step with what `give` hands out and takes away."""

from functools import cached_property

from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.loading.catalog.list_items import count_of, with_names, without_name
from fracas.core.loading.catalog.lists import things_called
from fracas.core.loading.overlay import SheetPath
from fracas.core.model.catalog import Entry
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.names import pool_named, singulars

Change = tuple[int, SheetPath, object]


class Stores:
    """The catalog, as `give` uses it. It is read only when a thing is looked up."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def library(self) -> SheetLibrary:
        return SheetLibrary(self._scene.sheets, self._scene.files)

    def pools(self) -> list[str]:
        """List the names of everybody's pools."""
        return [pool for fighter in self._scene.battle.fighters for pool in fighter.combatant.pools]

    def knows(self, thing: str) -> bool:
        """Whether somebody has a pool of a thing, or the catalog has the thing."""
        return bool(pool_named(thing, self.pools()) or self.entries(thing))

    def entries(self, thing: str) -> list[Entry]:
        entries = things_called(self.library.catalog, thing)
        return [entry for entry in entries if entry.sort != "kindred"]

    def is_a_spell(self, name: str) -> bool:
        return bool(self.library.catalog.find(name, "spells"))

    def listed_as(self, fighter: AnyFighter, thing: str) -> str | None:
        """Return the name under which a fighter's `equipment` has a thing with no count."""
        listed = self._equipment(fighter)
        if not listed:
            return None
        entries = self.entries(thing)[:1]
        names = [gear.written for gear in fighter.combatant.gear if gear.entry in entries]
        names += singulars(thing.casefold())
        return next((name for name in names if without_name(listed, name) != listed), None)

    def times_listed(self, fighter: AnyFighter, thing: str) -> int:
        name = self.listed_as(fighter, thing)
        return max(1, count_of(name, self._equipment(fighter))) if name else 0

    def _equipment(self, fighter: AnyFighter) -> object:
        return self._scene.sheets.written(fighter.index).get("equipment")

    def listing(self, fighter: AnyFighter, thing: str, before: int, after: int) -> list[Change]:
        """Put a thing into `equipment` when its owner gains one, and take it out with the last."""
        listed = self._equipment(fighter)
        if after == 0 < before and (name := self.listed_as(fighter, thing)):
            return [(fighter.index, ("equipment",), without_name(listed, name))]
        entries = self.entries(thing)
        if not entries or after <= before:
            return []
        entry = entries[0]
        self._say_how_to_use(fighter, entry)
        carried = (gear.entry.name for gear in fighter.combatant.gear if gear.key == "equipment")
        if entry.name in carried:
            return []
        return [(fighter.index, ("equipment",), with_names(listed, "equipment", [entry.name]))]

    def _say_how_to_use(self, fighter: AnyFighter, entry: Entry) -> None:
        keys = {
            "weapon": self._scene.encounter.game.weapon_key,
            "armor": "armor",
            "shield": "shield",
        }
        if entry.sort in keys:
            command = f"set {fighter.name} {keys[entry.sort]}={entry.name}"
            self._scene.notes.append(
                f"hint: the {entry.name} is only carried. To use it: {command}"
            )
