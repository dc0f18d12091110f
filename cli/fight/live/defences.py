"""Asking how a fighter meets a blow."""

from collections.abc import Callable

from fracas.cli.output.odds import percent
from fracas.cli.prompts.asker import Asker, choose
from fracas.cli.prompts.rolls_ahead import HOW_ROLLS_FOLLOW, RollsAhead
from fracas.core.analysis.odds import odds
from fracas.core.dice.sources import Dice
from fracas.core.errors import OutOfReach
from fracas.core.model.fight.battle import Question


def choose_defence(asker: Asker, question: Question, ahead: RollsAhead | None) -> str:
    """Ask for a defence, giving the chance of each. With real dice, its rolls may follow it."""
    if ahead and question.attacker:
        asker.explain(HOW_ROLLS_FOLLOW)
    chosen, rolls = choose(
        asker,
        f"{question.who}: {_blow_words(question)}:",
        question.options,
        question.default,
        {option: _chance(rule) for option, rule in question.trials.items()},
        with_rolls=ahead is not None,
    )
    if ahead:
        # After the defence itself, a blow may call for one more roll to lessen its damage.
        count = (chosen in question.trials) + bool(question.attacker)
        ahead.keep(question.who, rolls, rolls=count)
    return chosen


def _blow_words(question: Question) -> str:
    if not question.attacker:
        return f"{question.amount} hits got through"
    if question.amount:
        return f"{question.attacker} hits on {question.amount}"
    return f"{question.attacker} hits"


def _chance(rule: Callable[[Dice], bool]) -> str:
    try:
        found = odds(rule, bool, bool)
    except OutOfReach:
        return ""
    return percent(found.success or 0, found.total, digits=0)
