"""The keys of an encounter in Palladium: its sheets, switches, marks and actions."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from fracas.core.dice.weapons import Weapon, parse_weapon
from fracas.core.errors import FracasError
from fracas.core.games.palladium.bonuses import Bonuses
from fracas.core.games.palladium.rolls import HITS_ON
from fracas.core.games.palladium.saves import PERCENT, read_save
from fracas.core.games.palladium.timing import MAX_ATTACKS, SECONDS
from fracas.core.model.actions.action import Action, SaveToMake, Trigger
from fracas.core.model.actions.dialect import BEHIND, Dialect, Phrase
from fracas.core.model.actions.effects import Effect, NumberChange
from fracas.core.model.fight.lineup import SIDES, SideName
from fracas.core.model.fight.state import MAX_DAMAGE
from fracas.core.model.keys.amounts import ARMOR_SPELLINGS, Amount, Arms, NamedArms
from fracas.core.model.keys.fields import (
    MAX_NUMBER,
    UNUSED,
    CatalogName,
    Choice,
    Field,
    Flag,
    NamedTable,
    Number,
    Schema,
    Several,
    Text,
    declared,
    is_only_a_name,
    optional_keys,
)
from fracas.core.model.keys.patterns import words_pattern
from fracas.core.model.keys.sums import Sum

_UNUSED = Number(UNUSED)
_IN_WORDS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen",
)  # fmt: skip
# 18, 18+ or 18-20.
_UP_TO_20 = r"(NUMBER)(?: *(?:-|to) *20|\+)?"
_SECONDS = Several(Number("", 0, SECONDS))


def _bonus(help: str, *also: str) -> Number:
    return Number(help, -MAX_NUMBER, also=also)


def _damage(help: str, *also: str) -> Arms:
    return Arms(help, also=also, printed=False, fixed=True)


class _Attacks(Number):
    """A number of attacks, in digits or as a word."""

    def read(self, raw: object) -> int:
        word = raw.strip().lower() if isinstance(raw, str) else ""
        return super().read(_IN_WORDS.index(word) + 1 if word in _IN_WORDS else raw)

    def schema(self) -> Schema:
        digits = super().schema()
        return digits | {"pattern": f"{digits['pattern']}|{words_pattern(_IN_WORDS)}"}


_ATTACKS = _Attacks("Attacks in a melee round.", 1, MAX_ATTACKS, also=("attacks_per_melee",))


class _ArmorName(Text):
    expects = "a name from the catalog"

    def read(self, raw: object) -> Any:
        name = CatalogName(super().read(raw) if isinstance(raw, str) else "", "armor")
        if not all(map(is_only_a_name, name.pieces)):
            raise self.refusal(raw, ' For numbers, this game uses "ar" and "asdc".')
        return name

    def written(self, value: CatalogName) -> str:
        return value.text


class _Chart(Field):
    expects = "a table of rows, such as 2 = [5, 10]"
    stand_in: Mapping[int, tuple[int, ...]] = {}

    def read(self, raw: object) -> dict[int, tuple[int, ...]]:
        if not isinstance(raw, dict):
            raise self.refusal(raw)
        chart = {}
        for key, row in raw.items():
            try:
                attacks = _ATTACKS.read(key)
                seconds = _SECONDS.read(row)
            except FracasError as error:
                raise FracasError(f"has a row with a number that {error}") from None
            if len(seconds) != attacks or list(seconds) != sorted(seconds):
                raise FracasError(f"needs {attacks} seconds, in order, in its row {attacks}.")
            chart[attacks] = seconds
        return chart

    def written(self, value: Mapping[int, tuple[int, ...]]) -> object:
        return {str(attacks): list(seconds) for attacks, seconds in value.items()}

    def schema(self) -> Schema:
        rows = {str(attacks): _SECONDS.schema() for attacks in range(1, MAX_ATTACKS + 1)}
        return {
            "type": "object",
            "propertyNames": {"enum": list(rows)},
            "additionalProperties": rows["1"],
        }


class Sheet(NamedTuple):
    damage: Annotated[
        tuple[Weapon, ...],
        Several(
            NamedArms(
                "Its damage. With a list, each attack of a round uses the next entry.",
                also=("weapon",),
                printed=False,
                fixed=True,
            )
        ),
    ] = ()
    hp: Annotated[
        int | None,
        Number("Hit points. Only a creature with `mdc` needs none.", 1, also=("hit_points",)),
    ] = None
    sdc: Annotated[int, Number("Lost before hit points.")] = 0
    pe: Annotated[
        int | None, Number("Physical Endurance. With 14 it dies at -15 HP; with none, at 0.")
    ] = None
    armor: Annotated[
        None, _ArmorName("Armour that gives `ar` and `asdc`, or `mdc`.", also=ARMOR_SPELLINGS)
    ] = None
    ar: Annotated[int | None, Number("The rating of its armour. Needs `asdc`.")] = None
    asdc: Annotated[
        int | None, Number("What its armour can take.", also=("armor_sdc", "armour_sdc"))
    ] = None
    mdc: Annotated[
        int | None, Number("Mega-damage armour or, with no `hp`, its own health.", 1)
    ] = None
    natural_ar: Annotated[int | None, Number("A strike up to this misses, unless critical.")] = None
    attacks: Annotated[int, _ATTACKS] = 2
    strike: Annotated[int, _bonus("Bonus to strike.")] = 0
    parry: Annotated[int, _bonus("Bonus to parry.")] = 0
    dodge: Annotated[int | None, _bonus("Bonus to dodge; `parry` + 2 if not given.")] = None
    entangle: Annotated[int | None, _bonus("Bonus to entangle; `parry` - 2 if not given.")] = None
    roll_with_impact: Annotated[
        int, _bonus("Bonus to roll with impact.", "roll", "roll_with_punch")
    ] = 0
    initiative: Annotated[int, _bonus("Bonus to initiative.", "init")] = 0
    damage_bonus: Annotated[int, _bonus("Added to its melee damage.")] = 0
    crit: Annotated[
        int, Number("The least natural roll that is critical.", 2, 20, pattern=_UP_TO_20)
    ] = 20
    sneak_critical: Annotated[bool, Flag("Any hit from its sneak attack is critical.")] = False
    dodge_time: Annotated[
        int | None, Number("Seconds that a dodge costs, in place of the chart's.", 0, SECONDS)
    ] = None
    cornered: Annotated[bool, Flag("It cannot roll with impact.")] = False
    behind: Annotated[bool, BEHIND] = False
    horror_factor: Annotated[
        int | None,
        Number("Each enemy saves against this once, or loses an attack.", 0, 99, also=("hf",)),
    ] = None
    physical: Annotated[bool, Flag("If false, nobody can roll with its blows.")] = True
    breath: Annotated[Weapon | None, _damage("What its breath does.")] = None
    breaths: Annotated[int, Number("How often it can breathe in a battle.")] = 1
    unarmed: Annotated[Weapon, _damage("What it does with no weapon.")] = parse_weapon("1d4")
    saves: Annotated[
        Mapping[str, int], NamedTable("Its bonus to each saving throw.", _bonus(""))
    ] = {}
    skills: Annotated[Mapping[str, int], NamedTable("Its chance at each skill.", PERCENT)] = {}
    iq: Annotated[int | None, _UNUSED] = None
    me: Annotated[int | None, _UNUSED] = None
    ma: Annotated[int | None, _UNUSED] = None
    ps: Annotated[int | None, _UNUSED] = None
    pp: Annotated[int | None, _UNUSED] = None
    pb: Annotated[int | None, _UNUSED] = None
    spd: Annotated[int | None, Number(UNUSED, also=("sp", "speed"))] = None
    ppe: Annotated[int | None, Number("The pool that spells cost.")] = None
    isp: Annotated[int | None, Number("The pool that psionics cost.")] = None
    level: Annotated[int | None, _UNUSED] = None


class Rules(NamedTuple):
    initiative: Annotated[
        Literal["roll"] | SideName,
        Choice("Rolled, or given to the side with far more experience.", ("roll", *SIDES)),
    ] = "roll"
    ambush: Annotated[
        SideName | None, Choice("This side goes first, with a sneak attack each in round 1.", SIDES)
    ] = None
    timing: Annotated[
        Literal["chart", "alternate"],
        Choice("By the Timing Chart, or one attack each in turn.", ("chart", "alternate")),
    ] = "chart"
    chart: Annotated[
        Mapping[int, tuple[int, ...]], _Chart("Rows that replace the Timing Chart's.")
    ] = {}
    cornered: Annotated[bool, Flag("Tight quarters: nobody can roll with impact.")] = False
    entangle_costs: Annotated[
        Literal["attack", "time"],
        Choice("Trying to entangle costs the next attack, or a dodge's time.", ("attack", "time")),
    ] = "attack"
    ranged_hits_on: Annotated[int, Number("The least total that hits with a ranged action.")] = (
        HITS_ON
    )
    mega_damage: Annotated[bool, Flag("Mega-damage is on, though no sheet has `mdc`.")] = False


class Marks(NamedTuple):
    armor_damage: Annotated[int, Number("ASDC lost.")] = 0
    mdc_damage: Annotated[int, Number("M.D.C. that its armour has lost.")] = 0
    hp_damage: Annotated[
        int,
        Number("The part of its damage that is to hit points, whatever its SDC.", 0, MAX_DAMAGE),
    ] = 0
    rank: Annotated[int, Number("Its place in initiative, from 1.")] = 0
    attacked: Annotated[bool, Flag("Whether it has made an attack in this battle.")] = False
    breaths_used: Annotated[int, Number("How often it has breathed.")] = 0
    pinned: Annotated[int, Number("Rounds in which it may still lose an attack.", 0, 2)] = 0
    entangling: Annotated[int, Number("The same, for having tried to entangle.", 0, 2)] = 0
    disarmed: Annotated[bool, Flag("Whether it has lost its weapon.")] = False


class ActionKeys(NamedTuple):
    takes: Annotated[int, Number("How many attacks it uses up.", 1, MAX_ATTACKS)] = 1
    physical: Annotated[bool | None, Flag("As on a sheet, and the sheet's if not given.")] = None


def own_keys(action: Action) -> ActionKeys:
    assert isinstance(action.own, ActionKeys)
    return action.own


def _horror(sheet: Sheet) -> dict[str, Action]:
    """Return the action that `horror_factor` stands for."""
    if not sheet.horror_factor:
        return {}
    # The number may yet be rolled, or changed by an effect, so it is read as the action is used.
    keys = ("horror_factor",)
    factor = Sum(Amount("@horror_factor", parse_weapon("1", fixed=True), keys, bare=True), 1, 99)
    action = Action(
        name="horror",
        kind="item",
        on="enemies",
        when=Trigger("start"),
        save=SaveToMake(f"horror {sheet.horror_factor}", sheet.horror_factor, "horror", sum=factor),
        effect=Effect((NumberChange("attacks", -1, _ATTACKS.low, _ATTACKS.high),)),
        rounds=1,
        once=True,
        own=ActionKeys(),
        sums=(("save", factor),),
        keys=keys,
    )
    return {action.name: action}


DIALECT = Dialect(
    sheet=declared(Sheet),
    printed=False,
    pools=("ppe", "isp"),
    fixed=("hp", "sdc", "asdc", "mdc", "ppe", "isp"),
    save=Phrase(
        "The target's roll to resist.", 'a name and a target, such as "magic 12"', read_save
    ),
    can_save=lambda sheet, save: True,
    own_keys=ActionKeys,
    own_kinds={"takes": ("melee", "ranged", "spell", "item")},
    round_seconds=15,
    derived=("dodge", "entangle", "dodge_time"),
    drops_weapons=True,
    rates_armor=True,
    shorthands=optional_keys(
        bonuses=Bonuses(
            'Its bonuses as a book prints them: "+2 to strike and dodge, +1 to damage".'
        )
    ),
    implied_actions=_horror,
)
