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


def heading(fight: FightFile) -> list[str]:
    notes = " ".join(fight.encounter.document.get("notes", "").split())
    return [style.total(fight.title), *([notes] if notes else [])]


def board(encounter: Encounter, battle: AnyBattle) -> list[str | Table]:
    """Give a row to each who is there. Those who are dead, fled or away share one line below."""
    rows: list[Sequence[str]] = []
    bars: list[float] = []
    name_index, out = encounter.name_index(), dict[Status, list[str]]()
    for side in (battle.party, battle.foes):
        there = []
        for fighter in on_the_table(side.members):
            if fighter.status in (DEAD, FLED, AWAY):
                out.setdefault(fighter.status, []).append(fighter.name)
            else:
                there.append(fighter)
        if there:
            last = "Orders" if is_fighting(battle) else "Status"
            heads = (side.name.capitalize(), *(("", "") if rows else ("Left", last)))
            rows.append([style.total(head) if head else "" for head in heads])
            rows += [
                (it.name, left_words(it), _doing(encounter, name_index, battle, it)) for it in there
            ]
            bars += [0, *(fighter.health_fraction() for fighter in there)]
    line = " ".join(
        f"{status.capitalize()}: {listed(names, 'and')}." for status, names in out.items()
    )
    return [Table(rows, bars=bars, bar_width=10), *([f"  {line}"] if line else [])]


def who_is_there(battle: AnyBattle) -> list[Identity]:
    return [it.combatant.identity for it in battle.fighters if it.status not in GONE]


def is_fighting(battle: AnyBattle) -> bool:
    return battle.winner is None and battle.has_party and battle.has_foes


def _doing(
    encounter: Encounter, name_index: NameIndex, battle: AnyBattle, fighter: AnyFighter
) -> str:
    if fighter.status == STANDING and is_fighting(battle):
        return state_words(fighter, orders_words(encounter, name_index, battle, fighter))
    return state_words(fighter)
