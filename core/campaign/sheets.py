"""A fight's sheets as they are loaded, and changing or rolling them through the overlay."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from fracas.core.dice.sources import Dice
from fracas.core.dice.weapons import Weapon
from fracas.core.loading.document import Document
from fracas.core.loading.keys import CommonRules
from fracas.core.loading.loader import Loaded
from fracas.core.loading.overlay import (
    Edit,
    Overlay,
    SheetPath,
    value_in,
    with_edit,
    with_value,
)
from fracas.core.loading.reader import Keys, Location, Reader
from fracas.core.loading.sheets import as_written, need_a_sheet, sheet_keys_of
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES, AnyCombatant, SheetDice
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
        game = self.loaded.encounter.game
        rules = self.loaded.written_rules[0]
        for path, edit in self.overlay.party.rules.items():
            rules = with_value(rules, path, edit.value)
        rules = {key: value for key, value in rules.items() if key not in game.room_rules}
        # `set` keeps a value as it was typed, such as 5.5 for "5.5".
        keys = Keys(CommonRules, game.rules)
        return keys.clean_table(Reader().table(rules, Location(Document("", rules), ()), keys))

    def written(self, place: int, *, edited: bool = True) -> dict[str, Any]:
        """Return a combatant's sheet as a table, with or without what was set or rolled."""
        sheet = self.loaded.sheets[place] if edited else self.loaded.sheets[place].origin
        return as_written(sheet.given, sheet_keys_of(self.loaded.encounter.game.key))

    def with_values(self, values: Iterable[tuple[int, SheetPath, object]]) -> Overlay:
        """Return the overlay with new values by place. None goes back to the file's value."""
        edits = {side: dict(self.overlay.layer(side).edits) for side in SIDES}
        for place, path, value in values:
            need_a_sheet(self.loaded.encounter.combatants[place])
            base = self.written(place, edited=False)
            who = self.loaded.origins[place]
            if path == ("count",):
                # A count belongs to the first member that the sheet gives.
                who = (who[0], base.get("first_number", 1))
            own = edits[self.loaded.encounter.combatants[place].side]
            edit = None if value is None else Edit(value, value_in(base, path))
            own[who] = with_edit(own.get(who, {}), path, edit)
        party = self.overlay.party._replace(edits=edits[PARTY])
        return self.overlay._replace(
            party=party, foes=self.overlay.foes._replace(edits=edits[FOES])
        )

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
        values = [(at, (key,), n) for at, rolled in members for key, n in (rolled or {}).items()]
        sheets, later = self.under(self.with_values(values)).rolled(dice)
        return sheets, events + later
