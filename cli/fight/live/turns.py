"""Asking what a fighter does when its turn comes, and taking the GM's rulings there."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import partial

from fracas.cli.fight.live.order_warnings import unpaid_warnings
from fracas.cli.fight.live.rulings import Rulings
from fracas.cli.fight.narration.lines import AnyWords, impossible_words, narrate
from fracas.cli.fight.narration.status_text import orders_table
from fracas.cli.prompts.asker import Answers, InputEnded
from fracas.cli.prompts.rolls_ahead import HOW_ROLLS_FOLLOW, RollsAhead, split_rolls
from fracas.core.campaign.mid_round_orders import MidRoundOrders, NewOrders
from fracas.core.campaign.targets import are_qualifiers
from fracas.core.campaign.who import able_to_follow_orders, places_of, split_name
from fracas.core.errors import FracasError
from fracas.core.model.fight.fighter import AnyFighter
from fracas.core.model.fight.turns import ImpossibleOrder
from fracas.core.model.orders.order import orders_text, possible_orders

_HOW = "Enter keeps the order in brackets. Type a target, an order, or a ruling such as hurt."
_NO_DICE = "Dice are typed only with ask on. Give an order or a target, or press Enter."
# `orc2=flee`, but not `orc2 =14`, which is a target and a total.
_NAMED_ORDER = r"([^=]+)=\s*([^\d\s].*)"
_LONGEST_ORDER = 1000
_ROLLS_OF_AN_ACTION = 2
"""One to hit, and one for damage."""


class TurnQuestions:
    """Takes what is typed at each turn of one round.

    One of the `choosers` is asked outright. For anybody whose dice are real, words that are typed
    at the action's first roll become the answer to a question that is never shown, and the round
    is replayed. In the replay, that answer is waiting when the turn comes.
    """

    def __init__(
        self,
        orders: MidRoundOrders,
        rulings: Rulings,
        words: AnyWords,
        answers: Answers,
        choosers: Container[str],
        ahead: RollsAhead | None,
    ) -> None:
        self._orders = orders
        self._battle = orders.battle
        self._rulings = rulings
        self._words = words
        self._answers = answers
        self._choosers = choosers
        self._ahead = ahead
        self._turns_taken = 0
        self._unseen_question = ""
        self._open_at: int | None = None
        """How many answers there were when it last became possible to type an order."""

    @property
    def is_open(self) -> bool:
        """Whether the present question takes an order or a ruling."""
        return self._battle.mid_round and self._open_at == self._answers.count

    def close(self) -> None:
        self._open_at = None

    def interrupt(self, line: str) -> None:
        """If a line was typed at an action's first roll, replay the round to put it before that."""
        if self.is_open:
            self._answers.insert(self._unseen_question, line)
        if self._words.turn and re.fullmatch(_NAMED_ORDER, line):
            raise FracasError("An order waits for a fighter's turn: make this roll first.")

    def take_turn(self, fighter: AnyFighter) -> None:
        self._turns_taken += 1
        self._unseen_question = f"{fighter.name}: turn {self._turns_taken}?"
        self.close()
        if self._ahead:
            self._ahead.clear()

        decided = fighter.name not in self._choosers
        while not decided and self._orders.can_choose(fighter):
            decided = self._obey(fighter, self._ask(fighter))

        if self._ahead is None or fighter.name not in (self._answers.rollers or ()):
            return
        while self._orders.can_choose(fighter) and not self._ahead.has_rolls(fighter.name):
            line = self._answers.recall(self._unseen_question)
            if line is None:
                self._open_at = self._answers.count
                return
            self._obey(fighter, line)

    def _ask(self, fighter: AnyFighter) -> str:
        self._answers.explain(_HOW)
        if self._ahead:
            self._answers.explain(HOW_ROLLS_FOLLOW)
        self._open_at = self._answers.count
        return self._answers.ask(self._question(fighter), str, self._completions(fighter))

    def _question(self, fighter: AnyFighter) -> str:
        """Word the question, as in `Odile, adjDX 8 [attack:Orc 1]?`."""
        assert self._words.turn
        orders, set_aside = self._orders.intent(fighter)
        question = self._words.turn(fighter)
        if set_aside:
            question += f" ({narrate(self._words, set_aside).text})"
        action = orders[0].action
        if action and action.name in fighter.reloading:
            return f"{question} [reload {action.name}]?"
        return f"{question} [{orders_text(orders, self._orders.name_index)}]?"

    def _completions(self, fighter: AnyFighter) -> list[str]:
        orders = possible_orders(self._orders.encounter.game.verbs, fighter.combatant.actions)
        enemies = self._battle.sides[fighter.side].enemy.standing
        return [*(order.name for order in orders), *(enemy.name for enemy in enemies)]

    def _obey(self, fighter: AnyFighter, line: str) -> bool:
        """Act on the last answer, and return whether it settles what the fighter does.

        After a slip the round is replayed without that answer, so nothing is left half done.
        """
        earlier_answers = self._answers.count - 1
        self.close()
        try:
            return self._carry_out(fighter, line)
        except InputEnded:
            raise
        except ImpossibleOrder as impossible:
            self._answers.remark(f"{impossible_words(impossible.fallback)}.")
        except FracasError as slip:
            if str(slip):
                self._answers.remark(str(slip))
        return self._answers.retract(earlier_answers)

    def _carry_out(self, fighter: AnyFighter, line: str) -> bool:
        if line == "?":
            table = orders_table(self._orders.encounter, fighter.combatant, self._words)
            self._answers.tell([table])
            raise FracasError
        if self._rulings.make(line):
            return False
        if len(line) > _LONGEST_ORDER:
            raise FracasError(f"An order at a turn has at most {_LONGEST_ORDER:,} characters.")
        if named := re.fullmatch(_NAMED_ORDER, line):
            who, line = named.groups()
            places = places_of(self._orders.encounter, who)
            if places != [fighter.index]:
                self._order_others(fighter, places, line)
                return False
        self._order_at_its_turn(fighter, line)
        return True

    def _order_at_its_turn(self, fighter: AnyFighter, line: str) -> None:
        new_orders, rolls = split_rolls(line, partial(self._read, fighter), allowed=True)
        if rolls and self._ahead is None:
            raise FracasError(_NO_DICE)
        if new_orders:
            self._orders.give_at_its_turn(fighter, new_orders)
        if self._ahead:
            self._ahead.keep(fighter.name, rolls, rolls=_ROLLS_OF_AN_ACTION, for_an_action=True)

    def _read(self, fighter: AnyFighter, typed: str) -> NewOrders | None:
        if not typed:
            return None
        try:
            return self._orders.read(fighter, typed, at_its_turn=True)
        except FracasError:
            self._refuse_a_name_and_an_order(typed)
            raise

    def _refuse_a_name_and_an_order(self, typed: str) -> None:
        """Say what to type in place of `orc2 flee`, which only the round's prompt takes."""
        mended = None
        with suppress(FracasError):
            places, orders = split_name(self._orders.encounter, typed)
            if places and not are_qualifiers(orders):
                self._orders.read(self._battle.fighters[places[0]], orders, at_its_turn=False)
                mended = f"{typed.removesuffix(orders).strip(' :')}={orders}"
        if mended:
            raise FracasError(f"A name here is the target. To order somebody, type: {mended}")

    def _order_others(self, acting: AnyFighter, places: Sequence[int], typed: str) -> None:
        """Give orders as the round's prompt would, to take hold when each fighter next acts."""
        able = able_to_follow_orders(self._battle, places)
        fighters = [self._battle.fighters[place] for place in able]
        given = [
            (fighter, self._orders.read(fighter, typed, at_its_turn=False)) for fighter in fighters
        ]
        self._orders.audit(given)
        remarks = []
        for fighter, new_orders in given:
            remark = f"{fighter.name}: {orders_text(new_orders.now, self._orders.name_index)}"
            if not self._orders.give(fighter, new_orders):
                remark += f", from the next {self._words.round}"
            elif fighter is not acting and not self._orders.turns.acts_again(fighter):
                remark += f", but it has no attack left in this {self._words.round}"
            remarks.append(remark)
        remarks += unpaid_warnings(self._battle, [(fighter, new.now) for fighter, new in given])
        for remark in remarks:
            self._answers.remark(remark)
