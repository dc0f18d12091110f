"""Playing a round interactively: asking players for orders, attacks and defences."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TextIO

from fracas.cli.fight.narration import AnyWords, narrate
from fracas.cli.fight.status_text import orders_table
from fracas.cli.output.odds import percent
from fracas.cli.output.tables import Table, show, width
from fracas.cli.prompts.asked_dice import AskedDice
from fracas.cli.prompts.asker import Answers, choose
from fracas.core.analysis.odds import odds
from fracas.core.between.orders import read_orders, with_orders, with_typed_orders
from fracas.core.dice.sources import Dice, RealDice
from fracas.core.errors import FracasError, OutOfReach
from fracas.core.model.actions import Action
from fracas.core.model.battle import AnyBattle, Question, TableTotal
from fracas.core.model.encounter import Encounter, Played, build_battle, play_round
from fracas.core.model.events import Modified
from fracas.core.model.fighter import AnyFighter
from fracas.core.model.lineup import PARTY, STANDING
from fracas.core.model.orders import FLEE, Order, orders_text, possible_orders
from fracas.core.model.state import State

_HOW = "Enter keeps the standing orders, ? lists them all, and first letters will do."


_DICE_COME_NEXT = "The attack comes before its dice: Enter takes the one in brackets."


class Prompts(NamedTuple):
    """Which questions a live round asks, apart from dice rolls."""

    orders: bool = False
    """Each combatant's orders, before the round."""
    defences: bool = False
    """How to meet each blow."""
    attacks: bool = False
    """What to do with each attack, in a game that has several in a round."""


class LiveTable:
    """Plays a live round: asks the `answers.rollers`, and prints events to `out` as they happen."""

    def __init__(self, answers: Answers, words: AnyWords, prompts: Prompts, out: TextIO) -> None:
        self.answers = answers
        self.battle: AnyBattle | None = None
        """The fight as it stands in mid-round."""
        self._words, self._prompts, self._out = words, prompts, out
        self._names = answers.rollers or ()
        self._name_width = 0

    def play_round(
        self,
        encounter: Encounter,
        state: State,
        dice: RealDice,
        listen: Callable[[object], None] | None,
        *,
        rolled: Mapping[int, TableTotal] | None = None,
        settled: int | None = None,
    ) -> Played:
        """Play one round, and replay it after each `back`. `settled` is as in `Answers.run`."""
        self._name_width = max(width(combatant.name) for combatant in encounter.combatants)

        def join(battle: AnyBattle) -> None:
            self.battle = battle
            _log_modifiers(dice, battle)
            battle.choose = self._choose if self._prompts.defences else None
            if self._prompts.attacks:
                battle.choose_attack = partial(self._next_attack, encounter, battle)

        def replay() -> Played:
            dice.start_round(state.round + 1, state.fight)
            ordered = self._orders(encounter, state) if self._prompts.orders else encounter
            return play_round(ordered, state, dice, rolled=rolled, join=join, listen=listen)

        try:
            return self.answers.run(replay, settled=settled)
        finally:
            self.battle = None

    def emit(self, event: object) -> None:
        if self.answers.retracing:
            return
        line = narrate(self._words, event)
        who = line.who + " " * (self._name_width - width(line.who))
        show([Table([(who, f"{line.when}: {line.text}" if line.when else line.text)])], self._out)

    def _orders(self, encounter: Encounter, state: State) -> Encounter:
        self.answers.explain(_HOW)
        for fighter in build_battle(encounter, state).fighters:
            if fighter.name in self._names and fighter.status == STANDING:
                default = orders_text(fighter.orders_in(state.round + 1))
                question = f"{fighter.name}: orders [{default or encounter.game.verbs[0].name}]?"
                encounter = self.answers.ask(question, partial(self._read, encounter, fighter))
        return encounter

    def _read(self, encounter: Encounter, fighter: AnyFighter, answer: str) -> Encounter:
        self._list_orders_if_asked(encounter, fighter, answer)
        place = range(fighter.index, fighter.index + 1)
        return with_typed_orders(encounter, [(place, answer)] if answer else [])

    def _list_orders_if_asked(self, encounter: Encounter, fighter: AnyFighter, answer: str) -> None:
        if answer == "?":
            show([orders_table(encounter, fighter.combatant, self._words)], self._out)
            raise FracasError

    def _choose(self, question: Question) -> str:
        if question.who not in self._names:
            return question.default
        blow = f"{question.amount} hits got through"
        if question.attacker:
            blow = f"{question.attacker} hits{f' on {question.amount}' if question.amount else ''}"
        chances = {option: _chance(rule) for option, rule in question.trials.items()}
        asked = f"{question.who}: {blow}:"
        return choose(self.answers, asked, question.options, question.default, chances)

    def _next_attack(
        self, encounter: Encounter, battle: AnyBattle, fighter: AnyFighter, order: Order[Any]
    ) -> Order[Any]:
        """Ask what a fighter does with one attack. An enemy's name changes only the target."""
        if fighter.name not in self._names:
            return order
        possible = possible_orders(encounter.game.verbs, fighter.combatant.actions)
        offences = {it.name: it for it in possible if isinstance(it, Action) or it.slot == "action"}
        word, shown = order.word or order.verb, order
        at_one = word in offences and not getattr(offences[word], "many", False)
        if at_one and offences[word].aim == "enemy":
            target = battle.aim(fighter, order, battle.default_position(fighter)).index
            shown = order._replace(targets=(range(target, target + 1),))

        def read(answer: str) -> Order[Any]:
            self._list_orders_if_asked(encounter, fighter, answer)
            return _read_attack(encounter, fighter.index, order, answer) if answer else order

        enemies = [it.name for it in battle.sides[fighter.side].enemy.standing]
        question = f"{fighter.name}: next attack [{orders_text([shown], encounter.roster())}]?"
        return self.answers.ask(question, read, [*(it for it in offences if it != FLEE), *enemies])


def _read_attack(encounter: Encounter, place: int, usual: Order[Any], answer: str) -> Order[Any]:
    here = range(place, place + 1)
    try:
        orders = read_orders(encounter, here, answer, (usual,))
    except FracasError as no_order:
        try:
            orders = read_orders(encounter, here, f"{usual.word or usual.verb}:{answer}")
        except FracasError:
            raise FracasError(_DICE_COME_NEXT if answer[0] in "0123456789=" else no_order) from None
    with_orders(encounter, [(here, orders)])
    if len(orders) != 1 or orders[0].slot != "action" or orders[0].verb == FLEE:
        raise FracasError("Give one offence, or an enemy's name. ? lists the orders.")
    return orders[0]


def asked_names(encounter: Encounter, *, everyone: bool) -> set[str]:
    return {each.name for each in encounter.combatants if everyone or each.side == PARTY}


def _log_modifiers(dice: RealDice, battle: AnyBattle) -> None:
    """Emit a `Modified` event for each modifier that a player types at a roll."""

    def emit(who: str, by: int) -> None:
        if battle.emit:
            battle.emit(Modified(who, by))

    if isinstance(dice, AskedDice):
        dice.modified = emit


def _chance(rule: Callable[[Dice], bool]) -> str:
    try:
        found = odds(rule, bool, bool)
    except OutOfReach:
        return ""
    return percent(found.success or 0, found.total, digits=0)
