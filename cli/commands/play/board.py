"""What is shown before the round's prompt: everybody's health and orders."""

from collections.abc import Sequence

from fracas.cli.fight.narration.status_text import (
    left_words,
    on_the_table,
    orders_words,
    state_words,
)
from fracas.cli.fight.saving.fight_file import FightFile
from fracas.cli.output import style
from fracas.cli.output.tables import Table
from fracas.core.errors import listed
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import AWAY, DEAD, FLED, GONE, STANDING, Identity, Status
from fracas.core.model.fight.names import NameIndex

_OUT = (DEAD, FLED, AWAY)


def heading(fight: FightFile) -> list[str]:
    notes = " ".join(fight.encounter.document.get("notes", "").split())
    return [style.total(fight.title), *([notes] if notes else [])]


class Board:
    """Shows how one fight stands. It repeats neither initiative nor who is away."""

    def __init__(self) -> None:
        self._away: list[str] = []
        self.initiative_is_shown = False

    def blocks(self, encounter: Encounter, battle: AnyBattle) -> list[str | Table]:
        """Give a row to each fighter who is there. The others share one line below."""
        table = _table(encounter, battle)
        out: dict[Status, list[str]] = {}
        for fighter in on_the_table(battle.fighters):
            if fighter.status in _OUT:
                out.setdefault(fighter.status, []).append(fighter.name)
        away = out.get(AWAY, [])
        if away == self._away:
            out.pop(AWAY, None)
        self._away = away
        if not out:
            return [table]
        lists = (f"{status.capitalize()}: {listed(names, 'and')}." for status, names in out.items())
        return [table, f"  {' '.join(lists)}"]


def _table(encounter: Encounter, battle: AnyBattle) -> Table:
    name_index = encounter.name_index()
    rows: list[Sequence[str]] = []
    bars: list[float] = []
    heads = ("Left", "Orders" if is_fighting(battle) else "Status")
    for side in (battle.party, battle.foes):
        there = [fighter for fighter in on_the_table(side.members) if fighter.status not in _OUT]
        if not there:
            continue
        rows.append([head and style.total(head) for head in (side.name.capitalize(), *heads)])
        bars.append(0)
        heads = ("", "")
        for fighter in there:
            doing = _doing(encounter, name_index, battle, fighter)
            rows.append((fighter.name, left_words(fighter), doing))
            bars.append(fighter.health_fraction())
    return Table(rows, bars=bars, bar_width=10)


def who_is_there(battle: AnyBattle) -> list[Identity]:
    return [fighter.combatant.identity for fighter in battle.fighters if fighter.status not in GONE]


def is_fighting(battle: AnyBattle) -> bool:
    return battle.winner is None and battle.has_party and battle.has_foes


def _doing(
    encounter: Encounter, name_index: NameIndex, battle: AnyBattle, fighter: AnyFighter
) -> str:
    if fighter.status == STANDING and is_fighting(battle):
        return state_words(fighter, orders_words(encounter, name_index, battle, fighter))
    return state_words(fighter)
