"""A turn of The Fantasy Trip, in the manual's steps. There is no map: everyone is engaged."""

from functools import partial

from fracas.core.dice.sources import Dice
from fracas.core.games.tft import events
from fracas.core.games.tft.attack import exposure, knock_down, reel_or_fall
from fracas.core.games.tft.events import Event
from fracas.core.games.tft.fighter import ATTACK, HELPLESS, Figure, Held, Stance, TftOrder, VerbName
from fracas.core.games.tft.orders import ROWS, VERBS
from fracas.core.games.tft.rolls import MULTIPLIERS, check
from fracas.core.games.tft.saves import SavingRoll, saving_roll
from fracas.core.games.tft.sheet import Rules, Sheet, goes_first, is_missile_spell
from fracas.core.model.actions import Action, SaveToMake
from fracas.core.model.battle import Battle, Harm
from fracas.core.model.events import Fallback, Pass
from fracas.core.model.lineup import STANDING, Lineup
from fracas.core.model.modifiers import Terms, total
from fracas.core.model.state import State
from fracas.core.model.using import Use

TftLineup = Lineup[Sheet, VerbName, Rules]

_MOVES = {verb.name: verb.handler.move for verb in VERBS if verb.handler.move}


class TftBattle(Battle[Figure, Rules, Event]):
    def __init__(self, lineup: TftLineup, state: State) -> None:
        super().__init__(lineup, state, partial(Figure, rules=lineup.rules))

    def fight(self, dice: Dice) -> None:
        figures = self.party.standing + self.foes.standing
        self._take_stances(figures)
        acting = self._by_adj_dx(dice, figures)
        self._announce(figures)
        self._act(dice, acting)

    def _take_stances(self, figures: list[Figure]) -> None:
        for figure in figures:
            figure.begin_turn(stance_of(figure))
        if self.with_actions:
            # A fallen figure that an action revives does nothing in this turn.
            for figure in self.fighters:
                if figure.status != STANDING:
                    figure.begin_turn(HELPLESS)

    def _by_adj_dx(self, dice: Dice, figures: list[Figure]) -> list[Figure]:
        """Order the figures by adjusted DX, after any whose action goes first."""
        first = (
            [figure for figure in self.with_actions if self._goes_first(figure)]
            if self.with_actions
            else []
        )
        ties: dict[str, list[int]] = {}
        if first:
            chosen = set(first)
            figures = [figure for figure in figures if figure not in chosen]
            order = self._ranked(dice, first, ties) + self._ranked(dice, figures, ties)
        else:
            order = self._ranked(dice, figures, ties)
        if self.emit:
            adj_dx = {figure.name: figure.adj_dx for figure in order}
            self.emit(events.TurnOrder(adj_dx, ties, first=[figure.name for figure in first]))
        return order

    def _goes_first(self, figure: Figure) -> bool:
        for order, _ in figure.stance.moves:
            action = order.action
            if action and goes_first(action) and action.name not in figure.reloading:
                return Use(self, figure, order).lack() is None
        return False

    def _ranked(
        self, dice: Dice, figures: list[Figure], ties: dict[str, list[int]]
    ) -> list[Figure]:
        """Sort figures by adjusted DX, highest first. Store tie-breaking rolls in `ties`."""
        groups: dict[int, list[Figure]] = {}
        for figure in figures:
            groups.setdefault(figure.adj_dx, []).append(figure)
        order: list[Figure] = []
        for adj_dx in sorted(groups, reverse=True):
            group = groups[adj_dx]
            if len(group) > 1:
                settled = dice.break_tie([(figure.name, 0) for figure in group], 6, "tie for order")
                if self.emit:
                    for figure, rolls in zip(group, settled.rolls, strict=True):
                        ties[figure.name] = [roll.total for roll in rolls]
                group = [group[entrant] for entrant in settled.order]
            order += group
        return order

    def _announce(self, figures: list[Figure]) -> None:
        """Log the figures that will make no attack, and the orders that are impossible."""
        if not self.emit:
            return
        for figure in figures:
            for fallback in figure.stance.set_aside:
                self.emit(fallback)
            if "down" in figure.timers:
                self.emit(events.Occupied(figure.name, "getting up"))
            elif "rearming" in figure.timers:
                self.emit(events.Occupied(figure.name, "rearming"))
            elif figure.stance.evades:
                blows = figure.stance.evades == "blows"
                self.emit(events.Occupied(figure.name, "defending" if blows else "dodging"))
            elif figure.stance.undefended and not figure.stance.moves:
                self.emit(Pass(figure.name))

    def _act(self, dice: Dice, figures: list[Figure]) -> None:
        for figure in figures:
            for order, held in figure.stance.moves:
                _MOVES[order.verb](self, dice, figure, order, held)

    def roll_save(
        self, dice: Dice, fighter: Figure, save: SaveToMake, bonus: int = 0
    ) -> SavingRoll:
        stats = {"st": fighter.health, "dx": fighter.adj_dx, "iq": fighter.sheet.iq or 0}
        stat = stats[save.attribute] if save.stat is None else save.stat
        return saving_roll(dice, fighter.name, save=save, stat=stat + bonus)

    def resists(
        self, dice: Dice, fighter: Figure, save: SaveToMake, against: str, bonus: int = 0
    ) -> bool:
        made = self.roll_save(dice, fighter, save, bonus)
        if self.emit:
            self.emit(
                events.SavingRoll(
                    actor=fighter.name,
                    against=against,
                    save=save.text,
                    roll=made.roll,
                    needed=made.needed,
                    success=made.success,
                    modifiers=(
                        fighter.dx_modifiers()
                        if save.attribute == "dx"
                        else fighter.changes_to(save.attribute)
                    ),
                )
            )
        return made.success

    def cast(
        self, dice: Dice, caster: Figure, order: TftOrder, target: Figure, cost: int
    ) -> tuple[int, int]:
        """Roll adjDX for a spell. In `legacy`, 17 and 18 cost in full, and 18 fells the caster."""
        spell = order.action
        assert spell
        missile = is_missile_spell(spell)
        modifiers = order.modifiers + (exposure(self, target) if missile else ())
        if dice.players:
            dice.players.aim("harm", target.name if spell.aim else caster.name)
        made = check(
            dice,
            f"cast {spell.name}",
            caster.name,
            caster.adj_dx + total(modifiers),
            four_dice=missile and target.evades("missiles"),
            edition=self.rules.edition,
            fumbles=self.rules.edition == "legacy",
        )
        if self.emit:
            self.emit(
                events.Casting(
                    actor=caster.name,
                    action=spell.name,
                    roll=made.roll,
                    adj_dx=made.adj_dx,
                    grade=made.grade if made.success else "miss",
                    modifiers=caster.dx_modifiers() + modifiers,
                    multiplies=spell.damage is not None,
                )
            )
        if made.grade == "break":
            knock_down(self, caster)
        plain_miss = made.grade == "miss" and not spell.damage
        return MULTIPLIERS.get(made.grade, 0), min(1, cost) if plain_miss else cost

    def knock_down(self, fighter: Figure) -> None:
        knock_down(self, fighter)

    def spend(self, fighter: Figure, pool: str, points: int, action: Action) -> None:
        """Spend from a pool. Spent ST is fatigue, which is logged as damage."""
        if pool != "st":
            super().spend(fighter, pool, points, action)
        elif points:
            fighter.spend(pool, points)
            self.hurt(fighter, 0, "fatigue", fighter.name, points, source=action.name)

    def harm(self, target: Figure, harm: Harm) -> Terms:
        """Deal damage. Armour stops cast spells, and only mid-turn damage makes a figure reel."""
        if harm.action and harm.action.kind == "spell" and harm.action.when is None:
            harm = harm._replace(meets_armor=True)
        before = target.damage
        stopped = super().harm(target, harm)
        if self.mid_round:
            reel_or_fall(self, target, target.damage - before)
        return stopped


def stance_of(figure: Figure) -> Stance:
    busy = "down" in figure.timers or "rearming" in figure.timers
    kit = (figure.broken, figure.shield_lost or not figure.sheet.shield, busy)
    stance = figure.stances.get(kit)
    if stance is None:
        stance = Stance(figure.in_hand()[0], undefended=True) if busy else _ready(figure)
        figure.stances[kit] = stance
    return stance


def _ready(figure: Figure) -> Stance:
    hands = figure.in_hand()
    if figure.natural and len(hands) == 1:
        hands *= 2
    held = {"weapon": hands[0].key is not None, "shield": figure.shield > 0}
    orders: list[TftOrder] = []
    set_aside = []
    for order in figure.orders:
        handler = ROWS[order.verb].handler
        if handler.holds and not held[handler.holds]:
            set_aside.append(Fallback(figure.name, order.verb, handler.holds))
        elif handler.swings and len(_swings(orders)) == len(hands):
            set_aside.append(Fallback(figure.name, "two attacks", "second-weapon"))
        else:
            orders.append(order)
    rows = [ROWS[order.verb] for order in orders]
    defences = {meets: it.modifiers for it in orders if (meets := ROWS[it.verb].handler.meets)}
    orders = orders or [ATTACK]
    both_hands = len(_swings(orders)) + ("parry" in defences) >= 2
    two_weapons = both_hands and len(hands) == 2 and not figure.natural
    return Stance(
        hands[0],
        moves=_moves(orders, hands),
        defences=defences,
        parries_with=hands[1] if two_weapons else hands[0],
        two_weapons=two_weapons,
        evades=next((row.handler.evades for row in rows if row.handler.evades), None),
        undefended=any(row.alone for row in rows),
        set_aside=tuple(set_aside),
    )


def _swings(orders: list[TftOrder]) -> list[TftOrder]:
    return [order for order in orders if ROWS[order.verb].handler.swings]


def _moves(orders: list[TftOrder], hands: list[Held]) -> tuple[tuple[TftOrder, Held], ...]:
    """Pair each move with a weapon. Of two attacks, a melee action always gets the main one."""
    swings = _swings(orders)
    if len(swings) < 2:
        return tuple((order, hands[0]) for order in orders if ROWS[order.verb].handler.move)
    swapped = swings[1].action is not None and swings[0].action is None
    return tuple(zip(swings, hands[::-1] if swapped else hands, strict=True))
