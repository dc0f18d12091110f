"""A fight's sheets as they are loaded, and changing or rolling them through the overlay."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.loading.document import Document
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.loader import Loaded, load
from fracas.core.loading.overlay import (
    NO_OVERLAY,
    NOWHERE,
    Edit,
    Edits,
    Overlay,
    SheetPath,
    value_in,
    with_edit,
    with_value,
)
from fracas.core.loading.reader import Keys, Location, Reader
from fracas.core.loading.sheets import WrittenSheet, as_written, need_a_sheet, sheet_keys_of
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.lineup import SIDES, AnyCombatant, SheetDice
from fracas.core.model.fight.names import fold_name
from fracas.core.model.fight.rolled_sheets import Roller, mean, rolled_members

if TYPE_CHECKING:
    from fracas.core.campaign.events import SheetRolled


class Sheets(NamedTuple):
    loaded: Loaded
    load: Callable[[Overlay], Loaded]
    """Loads the same files under another overlay."""

    @property
    def overlay(self) -> Overlay:
        return self.loaded.overlay

    @property
    def have_dice(self) -> bool:
        """Whether any number on them is still to be rolled."""
        return any(combatant.dice for combatant in self.loaded.encounter.combatants)

    def under(self, overlay: Overlay) -> "Sheets":
        return self._replace(loaded=self.load(overlay))

    def campaign_rules(self) -> dict[str, Any]:
        """Return the rules that go with a campaign from room to room."""
        game, rules = self.loaded.encounter.game, self.loaded.written_rules[0]
        for path, edit in self.overlay.party.rules.items():
            rules = with_value(rules, path, edit.value)
        rules = {key: value for key, value in rules.items() if key not in game.room_rules}
        # `set` keeps a value as it was typed, such as 5.5 for "5.5".
        keys = Keys(CommonRules, game.rules)
        return keys.clean_table(Reader().table(rules, Location(Document("", rules), ()), keys))

    def travelling(self) -> Overlay:
        """Return the overlay that this party takes to a room of another file."""
        if not self.overlay.is_campaign:
            return Overlay(party=self.overlay.party, visiting=self.overlay.visiting)
        rules: Edits = {(key,): Edit(it, None) for key, it in self.campaign_rules().items()}
        return Overlay(party=self.overlay.moved(NOWHERE).party._replace(rules=rules), visiting=True)

    def base(self, place: int) -> WrittenSheet:
        """Return a combatant's sheet as its file or `add` gave it."""
        return self.loaded.sheets[place].base or self.loaded.sheets[place]

    def written(self, place: int, *, edited: bool = True) -> dict[str, Any]:
        """Return a combatant's sheet as a table, with or without what was set or rolled."""
        sheet = self.loaded.sheets[place] if edited else self.base(place)
        return as_written(sheet.given, sheet_keys_of(self.loaded.encounter.game.key))

    def with_values(self, values: Iterable[tuple[int, SheetPath, object]]) -> Overlay:
        """Return the overlay with new values by place. None goes back to the file's value."""
        edits = {side: dict(self.overlay.layer(side).edits) for side in SIDES}
        for place, path, value in values:
            combatant = self.loaded.encounter.combatants[place]
            need_a_sheet(combatant)
            base = self.written(place, edited=False)
            # A count belongs to the first member that the sheet gives.
            number = base.get("first_number", 1) if path == ("count",) else combatant.number
            who, own = (fold_name(base["name"]), number), edits[combatant.side]
            edit = None if value is None else Edit(value, value_in(base, path))
            own[who] = with_edit(own.get(who, {}), path, edit)
        party, foes = (self.overlay.layer(it)._replace(edits=edits[it]) for it in SIDES)
        return self.overlay._replace(party=party, foes=foes)

    def rolled(self, dice: Dice | None) -> tuple["Sheets", list["SheetRolled"]]:
        """Roll every number that is still dice. With no `dice`, take each one's mean."""
        if not self.have_dice:
            return self, []
        from fracas.core.campaign.events import SheetRolled

        events: list[SheetRolled] = []

        def roller(combatant: AnyCombatant) -> Roller:
            def roll(number: SheetDice, weapon: Weapon) -> int:
                if dice is None:
                    return mean(weapon)
                who = combatant.group if number.key == "count" else combatant.name
                made = dice.roll(weapon.dice, number.key, who)
                amount = max(number.low, min(number.high, made.total))
                events.append(SheetRolled(who, number.key, number.amount.text, made, amount))
                return amount

            return roll

        members = rolled_members(self.loaded.encounter.combatants, roller)
        values = [(at, (key,), n) for at, each in members for key, n in (each or {}).items()]
        sheets, later = self.under(self.with_values(values)).rolled(dice)
        return sheets, events + later


def sheets_of(encounter: Encounter) -> Sheets:
    """Treat an encounter as one self-contained file."""

    def load_under(overlay: Overlay) -> Loaded:
        return load(Document("", dict(encounter.document)), overlay=overlay)

    return Sheets(load_under(NO_OVERLAY), load_under)
