"""Playing a round interactively: asking players for orders, attacks and defences."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TextIO

from fracas.cli.fight.live.order_warnings import set_aside, unpaid_warnings
from fracas.cli.fight.narration.blows import Joiner
from fracas.cli.fight.narration.lines import AnyWords, narrate
from fracas.cli.fight.narration.round_log import round_table
from fracas.cli.fight.narration.status_text import orders_table
from fracas.cli.output.odds import percent
from fracas.cli.output.tables import show, width
from fracas.cli.prompts.asked_dice import AskedDice
from fracas.cli.prompts.asker import Answers, choose
from fracas.cli.prompts.rolls_ahead import RollsAhead, split_rolls
from fracas.core.analysis.odds import odds
from fracas.core.campaign.orders import read_orders, with_orders, with_typed_orders
from fracas.core.campaign.targets import aimed_at
from fracas.core.dice.sources import Dice, RealDice
from fracas.core.errors import FracasError, OutOfReach
from fracas.core.model.actions.action import Action
from fracas.core.model.fight.battle import AnyBattle, Question, TableTotal
from fracas.core.model.fight.encounter import Encounter, Played, build_battle, play_round
from fracas.core.model.fight.events import Modified
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.lineup import PARTY, STANDING
from fracas.core.model.fight.state import State
from fracas.core.model.orders.order import (
    FLEE,
    AnyVerb,
    Order,
    Orders,
    orders_text,
    possible_orders,
)

_HOW = "Enter keeps the standing orders, ? lists them all, and first letters will do."
_HOW_TO_GO_ON = "Rolls may follow a choice on its line. Rolls alone take the choice in brackets."
_NO_DICE = "Give an offence or an enemy's name, or press Enter. Dice are typed only with --ask."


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
        self._joiner = Joiner(words)
        answers.before_asking = self.show_events
        self._ahead: RollsAhead | None = None
        """Where rolls that follow a choice are kept, if the players roll their own dice."""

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
            if isinstance(dice, AskedDice):
                dice.modified = partial(_log_modifier, battle)
                dice.ahead = self._ahead = RollsAhead(lambda: battle.mid_round)
            battle.choose = self._choose if self._prompts.defences else None
            if self._prompts.attacks:
                battle.choose_attack = partial(self._next_attack, encounter, battle)

        def replay() -> Played:
            self._joiner = Joiner(self._words)
            dice.start_round(state.round + 1, state.fight)
            ordered = self._orders(encounter, state) if self._prompts.orders else encounter
            return play_round(ordered, state, dice, rolled=rolled, join=join, listen=listen)

        try:
            played = self.answers.run(replay, settled=settled)
        finally:
            self.battle = None
        self.show_events()
        return played

    def emit(self, event: object) -> None:
        self._joiner.add(event)
        if self.answers.retracing:
            self._joiner.take()

    def show_events(self) -> None:
        """Print what has happened since the last question, even if that is half of a blow."""
        if lines := self._joiner.take():
            show([round_table(self._words, lines, self._out, self._name_width)], self._out)

    def _orders(self, encounter: Encounter, state: State) -> Encounter:
        self.answers.explain(_HOW)
        battle, plain = build_battle(encounter, state), Order(encounter.game.verbs[0].name)
        for fighter in battle.fighters:
            if fighter.name in self._names and fighter.status == STANDING:
                orders, why = fighter.orders_in(state.round + 1) or (plain,), ""
                # Only a lack of points is sure to last until the fighter acts.
                if (unpaid := set_aside(battle, fighter, orders[0])) and unpaid.lacks == "points":
                    why = f" ({narrate(self._words, unpaid).text})"
                shown = orders_text((plain, *orders[1:]) if why else orders)
                read = partial(self._read, encounter, battle, fighter)
                encounter = self.answers.ask(f"{fighter.name}: orders{why} [{shown}]?", read)
        return encounter

    def _read(
        self, encounter: Encounter, battle: AnyBattle, fighter: AnyFighter, answer: str
    ) -> Encounter:
        self._list_orders_if_asked(encounter, fighter, answer)
        if not answer:
            return encounter
        place = fighter.index
        try:
            encounter = with_typed_orders(encounter, [(range(place, place + 1), answer)])
        except FracasError:
            present = fighter.orders_in(battle.round + 1)
            if not (orders := aimed_at(encounter, encounter.name_index(), place, present, answer)):
                raise
            encounter = with_orders(encounter, [(range(place, place + 1), orders)])
        self._warn(battle, fighter, encounter.combatants[place].plan[0])
        return encounter

    def _warn(self, battle: AnyBattle, fighter: AnyFighter, orders: Orders) -> None:
        for warning in unpaid_warnings(battle, [(fighter, orders)]):
            self.answers.remark(warning)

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
        options, with_rolls = question.options, self._ahead is not None
        if with_rolls and question.attacker:
            self.answers.explain(_HOW_TO_GO_ON)
        chosen, rolls = choose(
            self.answers, asked, options, question.default, chances, with_rolls=with_rolls
        )
        if self._ahead:
            # After the defence itself, a blow may call for one more roll to lessen its damage.
            count = (chosen in question.trials) + bool(question.attacker)
            self._ahead.keep(question.who, rolls, rolls=count)
        return chosen

    def _next_attack(
        self, encounter: Encounter, battle: AnyBattle, fighter: AnyFighter, order: Order[Any]
    ) -> Order[Any]:
        """Ask what a fighter does with one attack. An enemy's name changes only the target."""
        if fighter.name not in self._names:
            return order
        possible = possible_orders(encounter.game.verbs, fighter.combatant.actions)
        offences = {it.name: it for it in possible if isinstance(it, Action) or it.slot == "action"}
        impossible = set_aside(battle, fighter, order)
        real = Order(encounter.game.verbs[0].name) if impossible else order
        # From a pipe, a name must go on meaning the impossible order, and so the default target.
        usual = real if sys.stdin.isatty() else order

        def read(answer: str) -> Order[Any]:
            self._list_orders_if_asked(encounter, fighter, answer)
            return _read_attack(encounter, fighter.index, usual, answer) if answer else order

        enemies = [it.name for it in battle.sides[fighter.side].enemy.standing]
        why = f" ({narrate(self._words, impossible).text})" if impossible else ""
        default = _attack_words(encounter, battle, fighter, real, offences)
        if self._ahead:
            self.answers.explain(_HOW_TO_GO_ON)
        chosen, rolls = self.answers.ask(
            f"{fighter.name}: next attack{why} [{default}]?",
            partial(split_rolls, read=read, allowed=self._ahead is not None),
            [*(it for it in offences if it != FLEE), *enemies],
        )
        if chosen is not order and set_aside(battle, fighter, chosen):
            self._warn(battle, fighter, (chosen,))
            rolls = []  # They were rolled for something that will not happen.
        if self._ahead:
            self._ahead.keep(fighter.name, rolls, rolls=2, for_a_deed=True)
        return chosen


def _attack_words(
    encounter: Encounter,
    battle: AnyBattle,
    fighter: AnyFighter,
    order: Order[Any],
    offences: Mapping[str, AnyVerb | Action],
) -> str:
    """Say what a possible order will do with the coming attack, and to whom."""
    if order.action and order.action.name in fighter.reloading:
        return f"reload {order.action.name}"
    offence = offences.get(order.word or order.verb)
    if offence and offence.aim == "enemy" and not getattr(offence, "many", False):
        target = battle.aim(fighter, order, battle.default_position(fighter)).index
        order = order._replace(targets=(range(target, target + 1),))
    return orders_text([order], encounter.name_index())


def _read_attack(encounter: Encounter, place: int, usual: Order[Any], answer: str) -> Order[Any]:
    """Read an answer as an order, or else as a target, or else as the name of a weapon."""
    here = range(place, place + 1)
    try:
        try:
            orders = read_orders(encounter, here, answer, (usual,))
        except FracasError:
            orders = read_orders(encounter, here, f"{usual.word or usual.verb}:{answer}")
    except FracasError:
        if answer[0] in "0123456789=":
            raise FracasError(_NO_DICE) from None
        aimed = aimed_at(encounter, encounter.name_index(), place, (usual,), answer)
        orders = aimed or read_orders(encounter, here, answer, (usual,), by_weapon=True)
    with_orders(encounter, [(here, orders)])
    if len(orders) != 1 or orders[0].slot != "action" or orders[0].verb == FLEE:
        raise FracasError("Give one offence, or an enemy's name. ? lists the orders.")
    return orders[0]


def asked_names(encounter: Encounter, *, everyone: bool) -> set[str]:
    return {each.name for each in encounter.combatants if everyone or each.side == PARTY}


def _log_modifier(battle: AnyBattle, who: str, by: int) -> None:
    if battle.emit:
        battle.emit(Modified(who, by))


def _chance(rule: Callable[[Dice], bool]) -> str:
    try:
        found = odds(rule, bool, bool)
    except OutOfReach:
        return ""
    return percent(found.success or 0, found.total, digits=0)
