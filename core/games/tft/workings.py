"""How a figure's adjusted DX, and the hits that it stops, are reached."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.core.games.tft.fighter import Figure
from fracas.core.games.tft.sheet import Rules, is_final_dx
from fracas.core.model.working import Working, working, worn


def workings(figure: Figure, rules: Rules, written: Mapping[str, Any]) -> Iterator[Working]:
    combatant = figure.combatant
    # A DX that is written as `12(10)` has its armour taken off already.
    is_final = written["dx"] == combatant.sheet.dx or is_final_dx(written["dx"])
    penalties = () if is_final else worn(combatant, "dx")
    yield working("adjDX", figure.adj_dx, (*penalties, *figure.dx_modifiers()), rest="DX")

    stopping = (*worn(combatant, "armor"), *figure.changes_to("armor"))
    if figure.shield:
        stopping += worn(combatant, "shield") or (("shield", figure.shield),)
    if stopped := figure.sheet.armor + figure.shield:
        yield working("hits stopped", stopped, stopping, rest="armour")
