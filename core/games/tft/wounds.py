"""What a blow leaves behind: wounds, falls, and lost weapons."""

from fracas.core.games.tft import events
from fracas.core.games.tft.events import Event, Loss
from fracas.core.games.tft.figure import Figure, Held
from fracas.core.games.tft.sheet import Rules
from fracas.core.model.battle import Battle
from fracas.core.model.lineup import STANDING
from fracas.core.model.timers import start_timer

AnyTftBattle = Battle[Figure, Rules, Event]


def shake(battle: AnyTftBattle, figure: Figure, damage: int) -> None:
    """Enough wounds in one turn make a figure reel, and then fall."""
    before, figure.taken = figure.taken, figure.taken + damage
    if figure.taken < figure.reels_at or figure.status != STANDING:
        return
    if before < figure.reels_at <= figure.taken:
        start_timer(battle, figure, "reeling", 1)
        if battle.tell:
            battle.tell(events.Reeling(figure.name))
    if before < figure.falls_at <= figure.taken:
        knock_down(battle, figure)


def knock_down(battle: AnyTftBattle, figure: Figure) -> None:
    """Put a figure on the ground until the end of the next turn."""
    start_timer(battle, figure, "down", 1)
    if battle.tell:
        battle.tell(events.KnockedDown(figure.name))


def lose_weapon(battle: AnyTftBattle, figure: Figure, held: Held, how: Loss) -> None:
    """A dropped weapon, or the spare for a broken one, takes the next turn to ready."""
    if held.key is None or figure.natural:
        return
    figure.lost += (held.key,)
    if how != "break" or (figure.sheet.spare and not figure.broken):
        start_timer(battle, figure, "rearming", 1)
    if how == "break":
        figure.broken += (held.key,)
    if battle.tell:
        battle.tell(events.WeaponLost(figure.name, held.weapon.name, how))


def lose_shield(battle: AnyTftBattle, figure: Figure) -> None:
    figure.shield_lost = True
    if battle.tell:
        battle.tell(events.ShieldLost(figure.name))
