"""The rolls of Tunnels & Trolls in words: what was needed, what was rolled, how it went."""

from typing import TYPE_CHECKING

from fracas.cli.output import style
from fracas.cli.output.roll_text import equated, summed, working
from fracas.cli.output.streams import counted
from fracas.core.games.tnt.saves import Save

if TYPE_CHECKING:
    from fracas.core.games.tnt.combat import Attack


def save_words(save: Save, name: str = "SR", on: str = "", *, edition: str = "") -> str:
    """Describe a saving roll, naming `edition` if another edition would need a different roll."""
    verdict = f"Made it by {save.margin}" if save.success else f"Missed by {-save.margin}"
    needed = f"L{save.level} {name} on {on or save.attribute}, needs {save.target}"
    if edition and save.depends_on_edition:
        needed += f" in edition {edition}"
    rolled = equated(working(save.roll), save.total)
    return f"{needed}: {rolled}. {style.verdict(verdict, save.success)}"


def attack_words(attack: "Attack", *more: tuple[int, str], total: int | None = None) -> str:
    total = attack.total if total is None else total
    return f"{equated(summed(attack.roll, (attack.adds, 'adds'), *more), total)}."


def wound_words(hits: int, armor: int, damage: int, guard: int = 0) -> str:
    less = "".join(f" - {n} {name}" for n, name in ((armor, "armour"), (guard, "parried")) if n)
    return f"{counted(hits, 'hit')}{less} = {style.total(damage)} damage"
