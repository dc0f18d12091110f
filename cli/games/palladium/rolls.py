"""The rolls of Palladium in words."""

from typing import TYPE_CHECKING

from fracas.cli.output import style
from fracas.cli.output.roll_text import equated, modifier_terms, summed
from fracas.core.dice.evaluation import Roll
from fracas.core.games.palladium.exchange import LANDED, Struck
from fracas.core.games.palladium.rolls import Reaction, StrikeOutcome
from fracas.core.model.fight import modifiers as named
from fracas.core.model.fight.modifiers import Terms

if TYPE_CHECKING:
    from fracas.core.games.palladium.single import LoneDamage

_OUTCOMES: dict[StrikeOutcome, str] = {
    "fumble": "A fumble",
    "miss": "Missed",
    "hit": "A hit",
    "critical": "A critical hit",
}


def d20_words(roll: Roll, total: int, modifiers: Terms = ()) -> str:
    bonus = total - roll.total - named.total(modifiers)
    return equated(summed(roll, (bonus, ""), *modifier_terms(modifiers, {})), total)


def strike_words(
    roll: Roll,
    total: int,
    outcome: StrikeOutcome,
    needed: int | None,
    natural_ar: int | None,
    modifiers: Terms = (),
) -> str:
    why = ""
    if outcome == "miss":
        why = ": a small mark needs a critical" if needed is None else f": it needs {needed}"
        why += " to beat the natural AR" if natural_ar and needed == natural_ar + 1 else ""
    verdict = style.verdict(_OUTCOMES[outcome], outcome in LANDED)
    return f"{d20_words(roll, total, modifiers)}. {verdict}{why}"


def reaction_words(
    roll: Roll,
    total: int,
    strike: int,
    *,
    success: bool,
    critical: bool = False,
    blunted: bool = False,
    modifiers: Terms = (),
) -> str:
    verdict = "Success" if success else "Blunted" if blunted else "Failure"
    needs = f"needs a natural 20 and {strike}" if critical else f"needs {strike}"
    return f"{needs}: {d20_words(roll, total, modifiers)}. {style.verdict(verdict, success)}"


def reaction_sentence(made: Reaction) -> str:
    """Describe a defence or a roll with impact in a single command, with what it achieves."""
    words = reaction_words(
        made.roll,
        made.total,
        made.strike,
        critical=made.critical,
        success=made.success,
        blunted=made.blunts,
    )
    if made.success and made.kind == "roll with impact":
        words += ": half damage"
    elif made.success and made.kind == "entangle":
        words += ": disarms the attacker" if made.disarms else ": pins the attacker"
    return f"{made.kind.capitalize()} {words}."


def damage_words(
    roll: Roll,
    extra: int,
    damage: int,
    struck: Struck | None,
    on_target: bool | None,
    worth: int,
    bonus: int = 0,
) -> str:
    mark = {True: ", on the mark", False: ", off the mark", None: ""}[on_target]
    where = "armour" if struck == "armor" else "body"
    mega = {0: ", but only M.D. harms M.D.C.", 1: ""}.get(worth, f", as M.D. worth {worth} a point")
    rolled = summed(roll, (bonus, "bonus"), (extra, "critical"))
    return f"{rolled} = {style.total(damage)} to the {where}{mark}{mega}"


def lone_damage_words(dealt: "LoneDamage", bonus: int = 0) -> str:
    return equated(summed(dealt.roll, (bonus, "bonus"), (dealt.extra, "critical")), dealt.points)


def skill_words(roll: Roll, target: int, success: bool) -> str:
    verdict = style.verdict("Success" if success else "Failure", success)
    return f"needs {target} or less: {equated(summed(roll), roll.total)}. {verdict}"
