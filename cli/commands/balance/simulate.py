"""`simulate`: many fights in one room, or many runs through several."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fracas.cli.commands.balance.study import (
    MOST_FIGHTS,
    Answer,
    Stopped,
    Study,
    StudyContext,
    fights_option,
    rate,
    run_study,
    win_rate_words,
)
from fracas.cli.fight.narration.status_text import on_the_table
from fracas.cli.options import reader, with_options_of
from fracas.cli.output.odds import histogram
from fracas.cli.output.streams import counted
from fracas.cli.output.tables import Table
from fracas.core.analysis.precision import is_within, most_needed, simulate_within
from fracas.core.analysis.simulation import Trial
from fracas.core.analysis.tally import Costs, Tally
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.loading.keys import decimal_or_percent
from fracas.core.model.fight.battle import AnyBattle
from fracas.core.model.fight.encounter import build_battle
from fracas.core.model.fight.lineup import DRAW, FOES, PARTY

_FIGHTS = 10_000
_MARGIN_AT_THE_TABLE = 0.02


def _read_margin(text: str) -> float:
    margin = decimal_or_percent(text)
    if not 1e-6 <= margin <= 0.5:
        raise FracasError(f"must be from 0.0001% to 50%, as in 1% or 0.01, not {quoted(text)}")
    return margin


@with_options_of(run_study)
def simulate(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="An encounter file, or the rooms of a dungeon in order."
        ),
    ],
    times: Annotated[
        int | None, fights_option(f"How many fights: {_FIGHTS:,}, or what --within needs.")
    ] = None,
    within: Annotated[
        float | None,
        typer.Option(
            metavar="RATE",
            help="Stop once the win rate is known to within this margin, such as 1%.",
            parser=reader(_read_margin),
        ),
    ] = None,
) -> Study:
    """Play many fights: who wins, how long it takes, and what it costs.

    fracas simulate @ford -n 2000
    fracas simulate @ford @tollbridge --within 5%
    """

    def answer(context: StudyContext) -> Answer:
        trial = context.trial
        so_far = Tally()
        margin = within or (_MARGIN_AT_THE_TABLE if context.at_the_table and not times else None)
        most = times or (MOST_FIGHTS if margin else _FIGHTS)
        expected = min(most, most_needed(margin)) if margin else most
        try:
            with context.working("Fighting", expected, so_far) as workers:
                if margin:
                    tally = simulate_within(trial, margin, most, workers.run)
                else:
                    tally = workers.run(trial, range(most))
        except KeyboardInterrupt:
            if not so_far.fights:
                raise
            part = _answer(context, so_far, files)
            heading = f"stopped early, with the result so far of {part.heading}"
            raise Stopped(part._replace(heading=heading)) from None
        if margin and not is_within(tally, margin):
            caveat = f"-n ran out before the interval was within {100 * margin:g}%."
            return _answer(context, tally, files, caveat)
        return _answer(context, tally, files)

    return Study(files, answer)


def _answer(context: StudyContext, tally: Tally, files: Sequence[str], caveat: str = "") -> Answer:
    keys = _keys(context.trial, tally, files)
    blocks: list[str | Table] = [*_summary(tally, len(files))]
    if not context.at_the_prompt:
        blocks += _details(context.trial, tally, keys)
    if caveat:
        blocks.append(caveat)
    heading = counted(tally.fights, "fight")
    if len(files) > 1:
        heading = f"{counted(tally.fights, 'run')} through {len(files)} rooms"
    return Answer(keys, heading, blocks, caveat)


def _keys(trial: Trial, tally: Tally, files: Sequence[str]) -> dict[str, Any]:
    encounter = trial.encounter
    fights = tally.fights
    # Each room has foes of its own, so a dungeon lists only the party.
    places = encounter.places(PARTY) if trial.later else range(len(encounter.combatants))
    battle = build_battle(encounter, trial.state)
    wins = tally.wins[PARTY]
    costs = _means(tally.costs, fights, battle)
    had = tally.costs.fights_with
    in_wins = _means(tally.costs_in_wins, wins, battle) if wins else []
    reached = [*map(tally.reached, range(len(files))), wins]
    return {
        "win_rate": tally.win_rate,
        "interval": tally.interval(),
        "fights": fights,
        "wins": {side: tally.wins[side] for side in (PARTY, FOES, DRAW)},
        "duration": {
            "mean": tally.duration,
            "histogram": {str(rounds): count for rounds, count in sorted(tally.rounds.items())},
        },
        "death_rate": tally.death_rate,
        "combatants": {
            encounter.combatants[place].name: {
                "down_rate": tally.downs[place] / had(place, fights),
                "death_rate": tally.deaths[place] / had(place, fights),
                **costs[place],
                "in_wins": in_wins[place] if wins else None,
            }
            for place in places
            if encounter.may_take_part(encounter.combatants[place])
        },
        "rooms": [
            {
                "file": file,
                "reached": reached[room] / fights,
                "win_rate": reached[room + 1] / reached[room] if reached[room] else None,
                "death_rate": tally.fatal_in[room] / reached[room] if reached[room] else None,
            }
            for room, file in enumerate(files)
        ],
    }


def _means(costs: Costs, fights: int, battle: AnyBattle) -> list[dict[str, Any]]:
    """Return each combatant's mean health lost, and mean points spent from each of its pools."""
    spent = [dict.fromkeys(fighter.pools(), 0.0) for fighter in battle.fighters]
    for (place, pool), points in sorted(costs.spent.items()):
        spent[place][pool] = points / costs.fights_with(place, fights)
    return [
        {"health_lost": costs.health[place] / costs.fights_with(place, fights), "spent": pools}
        for place, pools in enumerate(spent)
    ]


def _summary(tally: Tally, rooms: int) -> list[str]:
    fights = tally.fights
    wins = "wins"
    unit = "fight"
    if rooms > 1:
        wins = "wins every room in"
        unit = "run"
    lines = [
        f"The party {wins} {win_rate_words(tally)}, "
        f"the foes {rate(tally.wins[FOES] / fights)}, "
        f"and {rate(tally.wins[DRAW] / fights)} are drawn.",
        f"Somebody in the party dies in {rate(tally.death_rate)}. "
        f"A {unit} lasts {tally.duration:.1f} rounds on average.",
    ]
    if tally.all_down:
        lines.append(f"In {rate(tally.all_down / fights)} nobody dies, but the party is all down.")
    return lines


def _details(trial: Trial, tally: Tally, keys: dict[str, Any]) -> list[str | Table]:
    if len(keys["rooms"]) == 1:
        lengths = histogram(sorted(tally.rounds.items()), tally.fights, "Rounds")
    else:
        lengths = _room_table(keys["rooms"])
    fighters = build_battle(trial.encounter, trial.state).fighters
    there = {fighter.name for fighter in on_the_table(fighters)}
    there |= {fighter.name for fighter in fighters if fighter.is_uncalled}
    fates = {name: fate for name, fate in keys["combatants"].items() if name in there}
    blocks: list[str | Table] = ["", lengths, "", _fate_table(fates)]
    if tally.wins[PARTY]:
        blocks.append(_cost_of_a_win(tally, trial.encounter.places(PARTY)))
    if trial.rolls_sheets:
        blocks.append(
            "The dice on sheets were rolled for each fight. "
            "A name's figures are for the fights that it was in."
        )
    return blocks


def _room_table(rooms: Sequence[dict[str, Any]]) -> Table:
    rows = []
    for room in rooms:
        shares = room["reached"], room["win_rate"], room["death_rate"]
        rows.append((room["file"], *("-" if share is None else rate(share) for share in shares)))
    head = ("Room", "Reached", "Then won", "Somebody dies")
    return Table(rows, head, right=(1, 2, 3), bars=[room["reached"] for room in rooms])


def _fate_table(fates: dict[str, dict[str, Any]]) -> Table:
    head = ["Name", "Ends down", "Dies", "Health lost", "Spent"]
    rows = [
        [
            name,
            rate(fate["down_rate"]),
            rate(fate["death_rate"]),
            f"{fate['health_lost']:.1f}",
            ", ".join(f"{mean:.1f} {pool}" for pool, mean in fate["spent"].items() if mean),
        ]
        for name, fate in fates.items()
    ]
    columns = len(head) if any(row[-1] for row in rows) else -1
    return Table([row[:columns] for row in rows], head[:columns], right=(1, 2, 3))


def _cost_of_a_win(tally: Tally, party: range) -> str:
    costs = tally.costs_in_wins
    wins = tally.wins[PARTY]
    spent: Counter[str] = Counter()
    for (place, pool), points in sorted(costs.spent.items()):
        if place in party and points:
            spent[pool] += points
    totals = [("health", sum(costs.health[place] for place in party)), *spent.items()]
    means = (f"{points / wins:.1f} {what}" for what, points in totals)
    return f"A win costs the party {listed(means, 'and')}."
