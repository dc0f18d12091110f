"""The single operations of Palladium."""

import re
from functools import partial
from typing import Annotated, get_args

import typer

from fracas.cli.games.palladium.rolls import (
    damage_words,
    lone_damage_words,
    reaction_sentence,
    strike_words,
)
from fracas.cli.options import arms, choice, number, read_weapon, reader, signed, switch
from fracas.cli.output.streams import counted, note
from fracas.cli.single.flags import Rolled, operation, with_roll
from fracas.cli.single.operation import Operation, ResultKeys
from fracas.core.dice.scanner import plain_forms
from fracas.core.dice.sources import Dice, Entrant, RollOff
from fracas.core.dice.weapons import Weapon
from fracas.core.errors import FracasError, listed, quoted
from fracas.core.games.palladium import rolls, single
from fracas.core.games.palladium import timing as chart
from fracas.core.games.palladium.rolls import Call, DefenceKind
from fracas.core.games.palladium.single import LoneDamage, LoneStrike
from fracas.core.games.palladium.units import is_mega
from fracas.core.model.fight.names import fold_name
from fracas.core.model.keys.fields import Choice, Number

Sdc = Annotated[int | None, number("The target's SDC.")]
Hp = Annotated[int | None, signed("The target's hit points.")]


def _entrant(text: str) -> Entrant:
    bonus = re.search(r"([+-][0-9]{1,6})$", plain_forms(text))
    name = (text[: bonus.start()] if bonus else text).strip()
    if not name or "+" in name:
        raise FracasError(f"write a name with any bonus, as in Ann or Bo+2, not {quoted(text)}")
    return name, int(bonus[1]) if bonus else 0


@operation
def initiative(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME[+N]...", help="Who rolls, with any bonus.")
    ],
) -> Operation[RollOff]:
    """Roll initiative. Those who tie roll again.

    fracas palladium initiative Sable+2 Hob Wolfen+1
    """
    entrants = list(map(_entrant, names))
    if len({fold_name(name) for name, _ in entrants}) < len(entrants):
        raise FracasError("two of those have the same name: number them, as in Orc1 and Orc2")

    def words(it: RollOff) -> str:
        def rolled(place: int) -> str:
            name, bonus = entrants[place]
            each = (
                f"[{r.total}]{f'{bonus:+} = {r.total + bonus}' if bonus else ''}"
                for r in it.rolls[place]
            )
            return f"{name} {' then '.join(each)}"

        return f"Initiative: {', '.join(map(rolled, it.order))}."

    return Operation(
        lambda dice: rolls.initiative(dice, entrants),
        {
            "winner": lambda rolled: entrants[rolled.first][0],
            "order": lambda rolled: [entrants[n][0] for n in rolled.order],
        },
        words,
    )


@operation
def timing(
    attacks: Annotated[
        list[int] | None,
        typer.Argument(
            metavar="[N]...",
            help="Attacks a round; 1 to 6 by default.",
            parser=reader(Number("", 1, chart.MAX_ATTACKS).read),
        ),
    ] = None,
) -> Operation[None]:
    """Draw the Timing Chart: on which seconds the attacks fall.

    fracas palladium timing 2 3 4
    """
    rows = {number: chart.seconds(number) for number in attacks or range(1, 7)}

    def drawn(_: None) -> list[str]:
        seconds = range(chart.SECONDS + 1)
        lines = [f"Attacks  {''.join(f'{second:<4}' for second in seconds[::2])} Dodge"]
        for attacks, row in rows.items():
            marks = " ".join("x" if second in row else "." for second in seconds)
            lines.append(f"{attacks:>7}  {marks}  {chart.dodge_time(attacks)}s")
        return [
            *lines,
            "The best initiative's first attack is on second 0.",
            "The primer prints no chart: this is fracas's own.",
        ]

    keys: ResultKeys[None] = {
        "chart": lambda _: {str(number): list(row) for number, row in rows.items()},
        "dodge_time": lambda _: {str(number): chart.dodge_time(number) for number in rows},
    }
    return Operation(lambda _: None, keys, drawn)


@operation
def strike(
    bonus: Annotated[int, signed("Bonus to strike.")] = 0,
    damage: Annotated[
        Weapon | None,
        arms("The weapon's damage.", "--damage", "--weapon", printed=False, fixed=True),
    ] = None,
    roll: Rolled = None,
    crit: Annotated[int, number("The least natural roll that is critical.", 2, 20)] = 20,
    called: Annotated[
        Call | None, choice(Choice("Make a called attack of this kind.", get_args(Call)))
    ] = None,
    sneak: Annotated[bool, switch("A sneak attack, which allows no defence.", "--sneak")] = False,
    sneak_critical: Annotated[
        bool, switch("With --sneak, any hit is critical.", "--sneak-critical")
    ] = False,
    breath: Annotated[bool, switch("A breath, which can only be dodged.", "--breath")] = False,
    parry: Annotated[int | None, signed("The target parries, with this bonus.")] = None,
    dodge: Annotated[int | None, signed("The target dodges, with this bonus.")] = None,
    entangle: Annotated[int | None, signed("The target entangles, with this bonus.")] = None,
    roll_with_impact: Annotated[
        int | None, signed("The target rolls with impact, with this bonus.")
    ] = None,
    cornered: Annotated[bool, switch("The target has no room to roll.", "--cornered")] = False,
    ar: Annotated[int | None, number("The rating of the target's armour.")] = None,
    natural_ar: Annotated[
        int | None, number("A strike up to this misses, unless critical.")
    ] = None,
    asdc: Annotated[int | None, number("What the armour has left.")] = None,
    sdc: Sdc = None,
    hp: Hp = None,
    mdc: Annotated[int | None, number("The M.D.C. left in the target's armour.")] = None,
    mega_damage: Annotated[
        bool, switch("Each point of M.D. does 100 SDC, except to --mdc armour.", "--mega-damage")
    ] = False,
) -> Operation[LoneStrike]:
    """Resolve one exchange, from the strike to the damage.

    fracas palladium strike --bonus 2 --damage 2d6+3 --parry 3 --ar 14 --asdc 40 --sdc 10 --hp 15
    """
    named: dict[DefenceKind, int | None] = {"parry": parry, "dodge": dodge, "entangle": entangle}
    defences = {kind: skill for kind, skill in named.items() if skill is not None}
    if len(defences) > 1:
        raise FracasError(f"one blow allows one defence, not {listed(defences, 'and')}")
    if breath and defences.keys() - {"dodge"}:
        raise FracasError("a breath can only be dodged: use --dodge")
    if asdc is not None and ar is None:
        raise FracasError("--asdc needs the armour's rating too: add --ar")
    guard = next(iter(defences.items()), None)
    impact = None if cornered else roll_with_impact
    mega_damage = mega_damage or mdc is not None
    if damage and is_mega(damage) and not mega_damage:
        note("hint: M.D. counts as ordinary damage unless you give --mega-damage or --mdc.")
    target = single.Described(guard, impact, natural_ar, ar, asdc, sdc, hp, mdc or 0, mega_damage)

    def rule(dice: Dice) -> LoneStrike:
        return single.strike(
            with_roll(dice, roll),
            target,
            bonus=bonus,
            weapon=damage,
            crit=crit,
            called=called,
            sneak=sneak,
            sneak_critical=sneak_critical,
            breath=breath,
        )

    def words(lone: LoneStrike) -> str:
        blow = lone.blow
        made = blow.strike
        rolled = strike_words(made.roll, made.total, made.outcome, made.needed, natural_ar)
        parts = [f"{'Breath' if breath else 'Strike'} {rolled}."]
        parts += [reaction_sentence(blow.defence)] if blow.defence else []
        if blow.roll:
            dealt = damage_words(
                blow.roll, blow.extra, blow.full_damage, blow.struck, blow.on_target, blow.worth
            )
            parts.append(f"Damage {dealt}.")
        elif blow.success:
            parts.append("No --damage was given, so none is rolled.")
        parts += [reaction_sentence(blow.impact)] if blow.impact else []
        if blow.halved:
            parts.append(f"{counted(blow.damage or 0, 'point')} left.")
        parts += _changes(
            MDC=(mdc or 0, lone.mdc), ASDC=(asdc, lone.asdc), SDC=(sdc, lone.sdc), HP=(hp, lone.hp)
        )
        if blow.success and not blow.defence:
            parts.append("No defence.")
        return " ".join(parts)

    keys: ResultKeys[LoneStrike] = {
        "damage": lambda lone: lone.blow.damage,
        "outcome": lambda lone: lone.blow.outcome,
        "natural": lambda lone: lone.blow.strike.roll.total,
        "strike": lambda lone: lone.blow.strike.total,
        "on_target": lambda lone: lone.blow.on_target,
        "disarmed": lambda lone: bool(lone.blow.defence and lone.blow.defence.disarms),
        "halved": lambda lone: lone.blow.halved,
        "struck": lambda lone: lone.blow.struck,
        "asdc": lambda lone: lone.asdc,
        "sdc": lambda lone: lone.sdc,
        "hp": lambda lone: lone.hp,
        "mdc": lambda lone: None if mdc is None else lone.mdc,
        "success": lambda lone: lone.blow.success,
    }
    result = {} if damage else {"result": keys["outcome"]}
    return Operation(rule, result | keys, words, assumes=("bonus", "crit"))


@operation
def damage(
    damage: Annotated[
        Weapon,
        typer.Argument(
            metavar="DICE",
            help="The weapon's damage, or a number.",
            parser=reader(partial(read_weapon, printed=False, fixed=True)),
        ),
    ],
    critical: Annotated[
        bool, switch("Add the most that the dice could show.", "--critical")
    ] = False,
    bonus: Annotated[int, signed("Added to the damage.")] = 0,
    roll: Rolled = None,
    sdc: Sdc = None,
    hp: Hp = None,
) -> Operation[LoneDamage]:
    """Roll one blow's damage, and take it off any SDC and hit points.

    fracas palladium damage 2d6+3 --critical
    """
    if is_mega(damage) and (sdc, hp) != (None, None):
        note("hint: M.D. counts as ordinary damage here. See strike --mega-damage.")

    def rule(dice: Dice) -> LoneDamage:
        return single.damage(with_roll(dice, roll), damage, bonus=bonus, critical=critical)

    def left(dealt: LoneDamage) -> tuple[int | None, int | None]:
        return single.body_after(dealt.points, damage, sdc=sdc, hp=hp)

    def words(dealt: LoneDamage) -> str:
        sdc_left, hp_left = left(dealt)
        changes = _changes(SDC=(sdc, sdc_left), HP=(hp, hp_left))
        return " ".join([f"Damage {lone_damage_words(dealt, bonus)}.", *changes])

    keys: ResultKeys[LoneDamage] = {
        "damage": lambda dealt: dealt.points,
        "sdc": lambda dealt: left(dealt)[0],
        "hp": lambda dealt: left(dealt)[1],
    }
    return Operation(rule, keys, words)


def _changes(**tracks: tuple[int | None, int | None]) -> list[str]:
    """Word each track that has changed. A track is its points before and after."""
    return [
        f"{name} {before} -> {after}."
        for name, (before, after) in tracks.items()
        if before != after
    ]
