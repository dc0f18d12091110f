"""The rolls of The Fantasy Trip in words."""

from fracas.cli.output import style
from fracas.cli.output.roll_text import equated, modifier_terms, summed, working
from fracas.core.dice.evaluation import Roll
from fracas.core.games.tft.events import Casting
from fracas.core.games.tft.rolls import MULTIPLIERS, Grade
from fracas.core.model.fight.modifiers import Terms

_GRADES: dict[Grade, str] = {
    "triple": "Success, tripled",
    "double": "Success, doubled",
    "success": "Success",
    "miss": "Missed",
    "drop": "Missed, and dropped it",
    "break": "Missed, and broke it",
}
_MODIFIERS = {
    "busy": "for several actions",
    "weak": "for low ST",
    "prone": "for a fallen target",
    "side": "from the side",
    "rear": "from the rear",
    "untrained": "without the talent",
}


def check_words(
    roll: Roll, adj_dx: int, grade: Grade, times: int | None = None, modifiers: Terms = ()
) -> str:
    """Describe a roll against adjDX. `times` is 1 for a critical that does not multiply."""
    verdict = (
        "A critical success" if times == 1 and MULTIPLIERS.get(grade, 0) > 1 else _GRADES[grade]
    )
    verdict = style.verdict(verdict, grade in MULTIPLIERS)
    return f"{rolled_words(roll, adj_dx, modifiers)}. {verdict}"


def casters_choice(event: Casting) -> str:
    """Word what a roll of 3 or 4 allows, for a spell with nothing that fracas can multiply."""
    if event.multiplies or event.grade not in ("triple", "double"):
        return ""
    return f", so the caster may {event.grade} something"


def save_words(roll: Roll, needed: int, success: bool, modifiers: Terms = ()) -> str:
    verdict = style.verdict("Made it" if success else "Missed", success)
    return f"{rolled_words(roll, needed, modifiers)}. {verdict}"


def rolled_words(roll: Roll, needed: int, modifiers: Terms, *, brief: bool = False) -> str:
    why = ", ".join(f"{by:+} {name}" for by, name in modifier_terms(modifiers, _MODIFIERS))
    needs = f"needs {needed}{'' if brief else ' or less'}{f' ({why})' if why else ''}"
    return f"{needs}: {equated(working(roll), roll.total)}"


def hits_words(roll: Roll, times: int, plus: int, total: int) -> str:
    rolled = summed(roll, (plus, "shield"))
    if times > 1:
        return f"({rolled}) x{times} = {style.total(total)}"
    return f"{rolled} = {style.total(total)}" if roll.expression else rolled
