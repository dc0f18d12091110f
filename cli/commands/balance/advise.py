"""`advise`: the orders that give a side its best chance."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fracas.cli.commands.balance import advice_flags
from fracas.cli.commands.balance.study import (
    Answer,
    Study,
    StudyContext,
    fights_option,
    interval,
    rate,
    run_study,
)
from fracas.cli.options import File, switch, with_options_of
from fracas.cli.output.streams import counted, note
from fracas.cli.output.tables import Table
from fracas.core.analysis import advice
from fracas.core.analysis.choices import Candidate, rounds_behind, steady_candidates
from fracas.core.errors import FracasError
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import ABSENT, PARTY, SIDES, STANDING, SideName
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import Orders, orders_text

_LISTED = 8


@with_options_of(run_study)
def advise(
    file: File,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]", help="A combatant, a group, party or foes. The party by default."
        ),
    ] = None,
    times: Annotated[
        int,
        fights_option(
            "Fights for each option. For a whole side, more fights mean a longer search."
        ),
    ] = 2000,
    every: Annotated[
        bool, switch(f"List all of NAME's options, and not only the best {_LISTED}.", "--all")
    ] = False,
) -> Study:
    """Find the best orders for a side, or rank those of one combatant.

    fracas advise @ford party -n 100
    fracas advise @ford wren -n 100
    """

    def answer(context: StudyContext) -> Answer:
        if name is None:
            return _for_side(context, PARTY, times)
        try:
            places = context.trial.encounter.name_index().find(name, shortened=True)
        except FracasError:
            # A combatant's name takes priority, even if "party" or "foes" is only its prefix.
            for side in SIDES:
                if side == fold_key(name):
                    return _for_side(context, side, times)
            raise
        return _for_one(context, places, times, every)

    return Study([file], answer)


def _for_side(context: StudyContext, side: SideName, times: int) -> Answer:
    trial = context.trial
    encounter = context.trial.encounter
    with context.working("Trying orders", advice.side_cost(encounter, side, times)) as workers:
        choices, verdict = advice.advise_side(trial, side, times, workers.run_many)
    fighters = build_battle(encounter, trial.state).fighters
    orders = {}
    plans = {}
    rows = []
    for choice in choices:
        name = encounter.name_index().name_of(choice.places)
        ahead = _ahead(choice, rounds_behind(fighters[choice.places[0]], trial.state.round))
        orders[name] = orders_text(ahead[0])
        if len(ahead) > 1:
            plans[name] = advice_flags.plan_of(choice)
        rows.append((name, _in_words(ahead), "as now" if choice.present else ""))
    keys = {"orders": orders, "plan": plans, **_verdict_keys(verdict, side)}
    keys |= {"fights": verdict.fights, "side": side}
    blocks: list[str | Table] = [Table(rows, ("Name", "Orders", "")), _in_a_sentence(verdict, side)]
    heading = f"orders for the {side}, from {counted(verdict.fights, 'fight')}"
    return Answer(keys, heading, blocks, verbatim=advice_flags.lines(encounter, choices))


def _for_one(context: StudyContext, places: range, times: int, every: bool) -> Answer:
    trial = context.trial
    encounter = context.trial.encounter
    who = encounter.name_index().title(places)
    battle = build_battle(encounter, trial.state)
    if not battle.over and all(battle.fighters[n].status not in (STANDING, ABSENT) for n in places):
        note(f"warning: {who} is not standing, so orders may make no difference.")
    choices = steady_candidates(encounter, places, context.trial.state)
    fighter = battle.fighters[places[0]]
    with context.working("Trying orders", advice.ranking_cost(choices, times)) as workers:
        options, standing, verdict = advice.rank(trial, choices, times, workers.run_many)

    advised = options[0].choice
    behind = rounds_behind(fighter, trial.state.round)
    figures = [_figures(option, fighter.side) for option in options]
    listed: dict[str, list[dict[str, Any]]] = {"options": [], "plans": []}
    rows: list[Sequence[str]] = []
    for option, figure in zip(options, figures, strict=True):
        choice = option.choice
        if choice.has_opening:
            listed["plans"].append({"plan": advice_flags.plan_of(choice), **figure})
        else:
            entry = {"orders": orders_text(choice.plan[0]), **figure}
            listed["options"].insert(0 if choice is standing else len(options), entry)
        wins = rate(figure["win_rate"]) + ("~" if option.noise else " ")
        said = _in_words(_ahead(choice, behind))
        if every or len(rows) < _LISTED or choice.present:
            now = "as now" if choice.present else ""
            rows.append((said, wins, interval(figure["interval"]), rate(figure["down_rate"]), now))

    keys = {"best": orders_text(standing.plan[0]), **listed, "fights": times}
    keys |= {"plan": advice_flags.plan_of(advised) if advised.has_opening else None}
    blocks: list[str | Table] = [
        Table(rows, ("Orders", "Side wins", "95% interval", "Ends down", ""), right=(1, 2, 3)),
        f"Best: {rows[0][0]}.",
    ]
    if left_out := len(options) - len(rows):
        blocks.insert(1, f"--all lists {counted(left_out, 'more option')}.")
    if any("~" in row[1] for row in rows):
        blocks.append("~ marks a gap to the best that may be only noise; a larger -n would tell.")
    blocks.append(_in_a_sentence(verdict, fighter.side))
    return Answer(
        keys | _verdict_keys(verdict, fighter.side),
        f"orders for {who}, {counted(times, 'fight')} each",
        blocks,
        f"A plan does better than any standing orders: {rows[0][0]}."
        if advised.has_opening and not advised.present
        else "",
        advice_flags.lines(encounter, [advised]),
    )


def _figures(option: advice.Option, side: SideName) -> dict[str, Any]:
    tally = option.tally
    places = option.choice.places
    costs = option.tally.costs
    took_part = sum(costs.fights_with(place, tally.fights) for place in places)
    return {
        "win_rate": tally.wins[side] / tally.fights,
        "interval": tally.interval(side),
        "down_rate": sum(tally.downs[place] for place in places) / took_part,
        "noise": option.noise,
    }


def _ahead(choice: Candidate, behind: int) -> Sequence[Orders]:
    return choice.plan[behind:] or choice.plan[-1:]


def _in_words(plan: Sequence[Orders]) -> str:
    return "; then ".join(map(orders_text, plan))


def _verdict_keys(verdict: advice.Verdict, side: SideName) -> dict[str, Any]:
    fights = verdict.advised.fights
    return {
        "win_rate": verdict.advised.wins[side] / fights,
        "interval": verdict.advised.interval(side),
        "baseline": verdict.baseline.wins[side] / fights,
    }


def _in_a_sentence(verdict: advice.Verdict, side: SideName) -> str:
    keys = _verdict_keys(verdict, side)
    found = (
        f"In {verdict.advised.fights:,} fresh fights the {side} won {rate(keys['win_rate'])} "
        f"(95% interval {interval(keys['interval'])})"
    )
    if verdict.advised is verdict.baseline:
        return f"{found}. Nothing did clearly better than the present orders."
    found += f", against {rate(keys['baseline'])} under the present orders."
    if keys["win_rate"] < keys["baseline"]:
        return f"{found} So the gain did not hold: keep those, or try a larger -n."
    return found
