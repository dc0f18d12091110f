"""What `check` looks for in an encounter that loads: warnings, and a missed `[expect]`."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.analysis.sheet_review import sheet_warnings
from fracas.core.analysis.simulation import Runner, Trial
from fracas.core.errors import Code, Severity
from fracas.core.loading.document import Finding
from fracas.core.loading.loader import Loaded
from fracas.core.loading.reader import Location
from fracas.core.model.fight.lineup import FOES, PARTY, SIDES
from fracas.core.model.fight.state import State
from fracas.core.model.orders.order import FLEE

EXPECT_SEED = "expect"


class Review(NamedTuple):
    findings: list[Finding]
    balance: dict[str, float]
    """The measured figures that `[expect]` can bound. Empty if nothing was simulated."""


def review(loaded: Loaded, run: Runner | None) -> Review:
    """Collect an encounter's warnings, and test its `[expect]` unless `run` is None."""
    encounter = loaded.encounter
    findings = [*loaded.warnings, *_stalemate(loaded), *_sheet_findings(loaded)]
    if not encounter.expect or not run:
        return Review(findings, {})
    if not all(map(encounter.places, SIDES)):
        missing = "foes: add them" if encounter.places(PARTY) else "a party: give --party FILE"
        findings.append(_at(loaded.locations["expect"], f"[expect] needs {missing}.", "expect"))
        return Review(findings, {})
    fights = encounter.expect["fights"]
    tally = run(Trial(encounter, State(), EXPECT_SEED), range(fights))
    balance = {key: getattr(tally, key) for key in ("win_rate", "duration", "death_rate")}
    for key, measured in balance.items():
        low, high = encounter.expect[key] or (measured, measured)
        if not low <= measured <= high:
            message = f"{key} is {measured:.4g} over {fights:,} fights, not {low:g} to {high:g}."
            findings.append(_at(loaded.locations[key], message, "expect"))
    return Review(findings, balance)


def _sheet_findings(loaded: Loaded) -> Iterator[Finding]:
    for problem in sheet_warnings(loaded.encounter):
        document, where = loaded.sheets[problem.place].locate(problem.key, *problem.within)
        message = f"{loaded.encounter.combatants[problem.place].group}: {problem.message}"
        yield document.finding(where, message, problem.code, severity=problem.severity)


def _stalemate(loaded: Loaded) -> Iterator[Finding]:
    encounter = loaded.encounter
    if not all(map(encounter.places, SIDES)):
        return
    fleeing = any(
        order.verb == FLEE for combatant in encounter.combatants for order in combatant.orders
    )
    steady = all(combatant.steady or combatant.on_call for combatant in encounter.combatants)
    if (
        steady
        and not fleeing
        and not any(encounter.game.can_hurt(encounter, side) for side in SIDES)
    ):
        message = "neither side can hurt the other, so this can only end in a draw."
        yield _at(loaded.locations[FOES], message, "stalemate", "warning")


def _at(location: Location, message: str, code: Code, severity: Severity = "error") -> Finding:
    return location.document.finding(location.where, message, code, key=True, severity=severity)
