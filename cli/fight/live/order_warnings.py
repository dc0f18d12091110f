"""Telling the players what an order needs, or that it will not do what it says."""

from collections.abc import Iterable, Iterator

from fracas.cli.fight.narration.action_words import pool_words
from fracas.cli.fight.narration.lines import AnyWords
from fracas.cli.output.odds import percent
from fracas.core.analysis.risks import Risk, chance_of
from fracas.core.errors import listed
from fracas.core.model.actions.using import Use
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import STANDING
from fracas.core.model.fight.turns import why_impossible
from fracas.core.model.orders.order import Orders, in_slot


def unpaid_warnings(battle: AnyBattle, given: Iterable[tuple[AnyFighter, Orders]]) -> Iterator[str]:
    names_by_fault: dict[str, list[str]] = {}
    for fighter, orders in given:
        if fighter.status != STANDING:
            continue
        for order in orders:
            why = why_impossible(battle, fighter, order)
            if why and why.lacks == "points":
                cost = f"{Use(battle, fighter, order).points} {pool_words(why.about)}"
                fault = f"cannot pay {cost} for {why.order}, with {fighter.left_in(why.about)} left"
                names_by_fault.setdefault(fault, []).append(fighter.name)
    for fault, names in names_by_fault.items():
        yield f"warning: {listed(names, 'and')} {fault}, so that order will be set aside."


def risk_words(words: AnyWords, risk: Risk) -> str:
    """Say what an order's roll needs, and its chance: `needs 11 or less (63%)`."""
    stake = risk.stake
    if stake.least is None:
        needed = f"{stake.most} or less"
    else:
        needed = f"{stake.least} or more"
    chance = percent(chance_of(stake), digits=0)
    if risk.is_a_save:
        return f"{stake.who} resists on {needed} ({chance})"
    if words.risk:
        return words.risk(risk, chance)
    if not in_slot(risk.battle.by_name[risk.name].orders, "action"):
        # The order is only a defence, and the roll is that of the attack which goes with it.
        return f"{stake.what} needs {needed} ({chance})"
    return f"needs {needed} ({chance})"
