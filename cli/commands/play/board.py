"""What is shown before the round's prompt: everybody's health and orders."""

from collections.abc import Sequence

from fracas.cli.fight.fight_file import FightFile
from fracas.cli.fight.status_text import left_words, state_words
from fracas.cli.output import style
from fracas.cli.output.tables import Table
from fracas.core.model.battle import AnyBattle
from fracas.core.model.encounter import Encounter
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import STANDING
from fracas.core.model.names import Roster
from fracas.core.model.orders import orders_text


def heading(fight: FightFile) -> list[str]:
    notes = " ".join(fight.encounter.document.get("notes", "").split())
    return [style.total(fight.title), *([notes] if notes else [])]


def board(encounter: Encounter, battle: AnyBattle) -> Table:
    rows: list[Sequence[str]] = []
    bars: list[float] = []
    roster = encounter.roster()
    for side in (battle.party, battle.foes):
        if side.members:
            last = "Orders" if is_fighting(battle) else "Status"
            heads = (side.name.capitalize(), *(("", "") if rows else ("Left", last)))
            rows.append([style.total(head) if head else "" for head in heads])
            rows += [
                (it.name, left_words(it), _doing(encounter, roster, battle, it))
                for it in side.members
            ]
            bars += [0, *(fighter.health_fraction() for fighter in side.members)]
    return Table(rows, bars=bars, bar_width=10)


def is_fighting(battle: AnyBattle) -> bool:
    return battle.winner is None and battle.has_party and battle.has_foes


def orders_words(
    encounter: Encounter, roster: Roster, battle: AnyBattle, fighter: AnyFighter
) -> str:
    """Format a fighter's orders for the coming round."""
    orders = fighter.orders_in(battle.round + 1)
    return orders_text(orders, roster) or encounter.game.verbs[0].name


def _doing(encounter: Encounter, roster: Roster, battle: AnyBattle, fighter: AnyFighter) -> str:
    if fighter.status == STANDING and is_fighting(battle):
        return state_words(fighter, orders_words(encounter, roster, battle, fighter))
    return state_words(fighter)
