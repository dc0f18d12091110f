"""Tab completion in `play`. Commands complete as they do in the shell."""

import re
from collections.abc import Iterable, Iterator

from fracas.cli.commands.completion.candidates import candidates, split_line
from fracas.cli.commands.play.arguments import with_file
from fracas.cli.commands.play.commands import EVERY, OWN, SWITCHES
from fracas.cli.commands.play.session import Session
from fracas.core.campaign.who import split_name
from fracas.core.errors import FracasError
from fracas.core.model.fight.lineup import SIDES

Offer = tuple[str, str]


def starting(typed: str, words: Iterable[str]) -> list[Offer]:
    fitting = (word for word in words if word.casefold().startswith(typed.casefold()))
    return [(typed, word) for word in dict.fromkeys(fitting)]


def completions(session: Session, line: str) -> Iterable[Offer]:
    line = line.lstrip()
    name, space, rest = line.partition(" ")
    if space and name == "help":
        return starting(rest, EVERY)
    if space and name in SWITCHES:
        return starting(rest.lstrip(), SWITCHES[name])
    if space and name in EVERY:
        return [] if name in OWN else _arguments(session, line)
    names = [
        name
        for combatant in session.fight.encounter.combatants
        for name in (combatant.group, combatant.name)
    ]
    return starting(line, [*names, *SIDES, *EVERY]) or _orders(session, line)


def _arguments(session: Session, line: str) -> Iterator[Offer]:
    words, quote = split_line(line)
    typed = line[line.rfind(quote) :] if quote else words[-1]
    for word in candidates(with_file(words, session.file))[1] if line.endswith(typed) else ():
        needs_quotes = quote or any(mark in word for mark in " '\"#\\")
        escaped = word.replace("\\", "\\\\").replace('"', '\\"')
        yield typed, f'"{escaped}"' if needs_quotes else word


def _orders(session: Session, line: str) -> list[Offer]:
    encounter = session.fight.encounter
    try:
        places, orders = split_name(encounter, line)
    except FracasError:
        return []
    if not places or not (orders or line.endswith((" ", "="))):
        return []
    orders += " " if orders and line.endswith(" ") else ""
    who = f"{encounter.combatants[places[0]].name}="
    last = orders.rpartition(",")[2].lstrip()
    before = who + orders.removesuffix(last)
    if spaced := re.fullmatch(r"([^ :]+) +:?(.*)", last):
        before = f"{before}{spaced[1]}:"
        last = spaced[2]
    offered = candidates(["round", session.file, "--do", before + last])[1]
    return [(last, word[len(before) :]) for word in offered]
