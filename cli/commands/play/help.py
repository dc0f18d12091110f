"""What `help` says in `play`."""

from fracas.cli.command_rows import COMMANDS
from fracas.cli.commands.play.commands import EVERY
from fracas.cli.guesses import guess_command
from fracas.cli.output.tables import Table
from fracas.core.model.fight.encounter import Encounter
from fracas.core.model.keys.fields import fold_key
from fracas.core.model.orders.order import possible_orders


def _hints() -> list[tuple[str, str]]:
    """List the commands with their hints, starting with commands that change the fight."""
    names: dict[str, list[str]] = {}
    for row in sorted(COMMANDS.values(), key=lambda row: row.at_prompt == "any time"):
        if row.hint:
            names.setdefault(row.hint, []).append(row.name)
    return [(", ".join(shared), hint) for hint, shared in names.items()]


AT_THE_PROMPT = Table(
    [
        ("Enter", "Plays the round"),
        ("NAME ORDERS", "Changes orders until the next change, as in: orc2 flee"),
        ("NAME", "Lists its orders. NAME sheet restores those on its sheet"),
        *_hints(),
        ("back, undo", "Take back the last answer; the last round or command"),
        ("fight", "Plays on until the fight ends or one of the party falls"),
        ("ask, choose", "ask on, all or off, for real dice; choose on, all or off, for choices"),
        ("help COMMAND, quit", "More about a command; stop, with all saved"),
    ]
)
IN_A_ROUND = Table(
    [
        ("5 4 2, 542, 11", "The faces, or their sum. 00 on d% is 100"),
        ("22/1", "A sum with one six"),
        ("=31, =31/2", "A total with its adds in it, and with two sixes"),
        ("14 11, orc2 14 11, d 9", "A d20 or a choice, and then that fighter's next rolls"),
        ("+2, -4", "A modifier for this roll, which is then asked for again"),
        ("orc2, sleep orc1 -3", "At a turn or its first roll: a target, or an order"),
        ("orc2=flee", "There too: an order for somebody else"),
        ("hurt, heal, affect", "There too: a ruling. So are test, remove and note"),
        ("Enter", "Leaves the roll to fracas, or takes the choice in [brackets]"),
        ("back", "Takes back the last answer"),
        ("show NAME, roll, pick", "Work at every question"),
        ("quit", "Stops. A round that is not finished is not saved"),
    ]
)
_ONLY_HERE = {
    "round": "Enter plays a round",
    "go": "Enter plays a round",
    "play": "enter ROOM goes on to another room",
    "save": "Each round and each command is saved as it ends",
    "q": "quit stops",
}
"""Advice for words that are likely to be tried as commands at the prompt."""


def advice_for(word: str, encounter: Encounter) -> str:
    """Suggest what to type in place of an unknown word, or return ""."""
    if advice := _ONLY_HERE.get(word.casefold()):
        return f" {advice}."
    for combatant in encounter.combatants:
        orders = possible_orders(encounter.game.verbs, combatant.actions)
        spellings = (name for order in orders for name in (order.name, *getattr(order, "also", ())))
        if fold_key(word) in map(fold_key, spellings):
            return f" An order starts with a name, as in: {combatant.name} {word}"
    return guess_command(word, EVERY, file="")
