"""A round of Tunnels & Trolls in words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from fracas.cli.fight.narration.lines import Line, Words
from fracas.cli.games.tnt.rolls import save_words
from fracas.cli.output import style
from fracas.cli.output.roll_text import modifier_terms, summed
from fracas.cli.output.streams import counted
from fracas.core.dice.evaluation import Roll
from fracas.core.games.tnt import events
from fracas.core.games.tnt.fighter import TntFighter
from fracas.core.games.tnt.round import TntBattle
from fracas.core.games.tnt.saves import Save
from fracas.core.games.tnt.shots import attribute_for
from fracas.core.model.fight.lineup import PARTY
from fracas.core.model.fight.modifiers import Terms, total

if TYPE_CHECKING:
    from fracas.core.analysis.risks import Risk

_RISKS = (events.Shot, events.AllOut, events.Casting)
_SHOTS: dict[events.Trick, str] = {
    "called-shot": "calls a shot on",
    "killing-blow": "aims a killing blow at",
    "mess-with-mage": "messes with",
    "shoot": "shoots at",
}
_MODIFIERS = {"punch": "for the punch"}
_TERMS = {
    "armor": "armour",
    "parry": "parried",
    "punch": "avoided",
    "subdual": "pulled",
    "spell": "from a spell",
    "mishap": "from the mishap",
    "bleeding": "from bleeding",
}


def _rolled(save: Save | None, modifiers: Terms = ()) -> str:
    return f" {save_words(save, on=_attribute(save, modifiers))}:" if save else ""


def _attribute(save: Save, modifiers: Terms = ()) -> str:
    named = save.effects + modifiers
    return summed(Roll(save.attribute - total(named)), *modifier_terms(named, {}))


def _event(event: events.Event) -> Line:
    match event:
        case events.Attack():
            return Line(event.actor, _attack(event))
        case events.Berserk():
            return Line(event.actor, _berserk(event))
        case events.Casting():
            result = "it is cast" if event.save.success else "it fails"
            return Line(
                event.actor,
                f"rolls for {event.action}.{_rolled(event.save, event.modifiers)} {result}",
            )
        case events.SavingRoll():
            rolled = save_words(
                event.save, on=f"{event.attribute.upper()} {_attribute(event.save)}"
            )
            return Line(event.actor, f"saves against {event.against}. {rolled}")
        case events.OutOfStrength():
            if event.fatal:
                return Line(event.actor, "is at ST 0, which kills")
            owed = f", and owes {event.amount} more" if event.amount else ""
            return Line(event.actor, f"is at ST 0{owed}: the GM rules on what that means")
        case events.TakenOut():
            roll = f", and its {event.amount} counts for nothing" if event.amount else ""
            return Line(event.target, f"is taken out of this round by {event.action}{roll}")
        case events.Parry():
            return Line(
                event.actor, f"parries: {event.amount} held back, {event.total} to the side"
            )
        case events.AllOut():
            mishap = f"loses {event.mishap} CON" if event.mishap else "no mishap"
            luck = f".{_rolled(event.save)} {mishap}" if event.save else ""
            charge = f"+{event.amount} for ST = {event.total}, armour {event.armor}"
            return Line(event.actor, f"goes all out: {charge}{luck}")
        case events.Shot():
            landed = counted(event.amount, "hit") if event.save.success else "adds nothing"
            rolled = _rolled(event.save, event.modifiers)
            return Line(event.actor, f"{_SHOTS[event.trick]} {event.target}.{rolled} {landed}")
        case events.MageSave():
            spell = "the spell is lost" if event.disrupted else "the spell holds"
            return Line(
                event.actor,
                f"is hit for {event.amount} while casting:{_rolled(event.save)} {spell}",
            )
        case events.Cast():
            return Line(event.actor, f"casts at {event.target}: {event.amount} through armour")
        case events.Totals():
            return Line("Totals", _totals(event))
        case events.Spite():
            return Line("Spite", f"{event.amount} from the {event.side}, through armour")
        case events.Unscathed():
            return Line(event.actor, f"is outside the melee, and drops a share of {event.amount}")
        case events.Forfeit():
            return Line(
                event.actor, f"lies open to {event.target}'s best roll: {event.amount} hits"
            )
        case events.Soak():
            taken = f"takes over {event.amount} of {counted(event.hits, 'hit')}"
            return Line(event.actor, f"covers {event.target}.{_rolled(event.save)} {taken}")
        case events.RollWithPunch():
            cost = f", and is {event.amount} short next round" if event.amount else ""
            avoided = f"avoids {event.amount} of {event.hits}{cost}"
            return Line(event.actor, f"rolls with the punch.{_rolled(event.save)} {avoided}")
        case events.Subdual():
            result = f"out for {counted(event.rounds, 'round')}" if event.rounds else "stays awake"
            blow = f"takes {counted(event.hits, 'hit')} from {event.actor} as subdual"
            return Line(event.target, f"{blow}.{_rolled(event.save) or ' Under 5:'} {result}")
        case events.FirstAid():
            result = f"CON {-event.amount} -> 0, and stable" if event.amount else "no help"
            return Line(
                event.actor, f"gives {event.target} first aid.{_rolled(event.save)} {result}"
            )
        case events.DeathsDoor():
            result = f"CON {-event.amount} -> 0, and stable" if event.amount else "bleeds"
            return Line(event.actor, f"is at death's door.{_rolled(event.save)} {result}")
    assert_never(event)


def _attack(event: events.Attack) -> str:
    modifiers = modifier_terms(event.modifiers, _MODIFIERS)
    amount = style.total(event.amount)
    if event.roll.expression and (event.roll.expression.pools or event.using != "spell"):
        adds = [(event.adds - total(event.effects), "adds"), *modifier_terms(event.effects, {})]
        what = event.weapon or (event.using if event.using != "melee" else "")
        dice = f"{what} {event.roll.expression.text}".strip()
        return f"{dice}: {summed(event.roll, *adds, *modifiers)} = {amount}"
    how = (event.weapon or "spell") if event.using == "spell" else "rolled at the table"
    given = summed(Roll(event.roll.total + event.adds), *modifiers)
    return f"{how} = {given} = {amount}" if modifiers else f"{how} = {given}"


def _berserk(event: events.Berserk) -> str:
    if not event.throws:
        return f"goes berserk: rolled at the table = {style.total(event.amount)}"
    dice = " ".join(style.dice(f"[{' '.join(map(str, throw))}]") for throw in event.throws)
    dice += f" -{event.lowered_by} to force a match" if event.lowered_by else ""
    dice = f"({dice}) x{event.times}" if event.times > 1 else dice
    more = "".join(f" {by:+} {name}" for by, name in modifier_terms(event.modifiers, _MODIFIERS))
    return f"goes berserk: {dice}{more} = {style.total(event.amount)}"


def _totals(event: events.Totals) -> str:
    totals = f"party {event.party}, foes {event.foes}"
    if event.loser is None:
        return f"{totals}: nobody loses"
    loser = "the party takes" if event.loser == PARTY else "the foes take"
    if not event.direct:
        return f"{totals}: {loser} {event.amount}"
    difference = f"a difference of {event.amount + event.dealt}, and {event.direct} dealt directly"
    return f"{totals}: {difference}, so {loser} {event.amount or 'no'} more"


def _attributes(fighter: TntFighter) -> str:
    sheet = fighter.sheet
    named = {
        "ST": sheet.st,
        "IQ": sheet.iq,
        "LK": sheet.lk,
        "DEX": sheet.dex,
        "SPD": sheet.spd,
        "WIZ": sheet.wiz,
    }
    parts = [
        f"level {sheet.level} {sheet.class_}" if sheet.class_ else "",
        " ".join(f"{key} {value}" for key, value in named.items() if value is not None),
    ]
    return "; ".join(filter(None, parts))


def _arms(fighter: TntFighter) -> str:
    sheet = fighter.sheet
    derived = fighter.derived()
    weapon = sheet.weapon.name if sheet.weapon else ""
    parts = [
        f"owes {-fighter.st_left} ST" if fighter.st_left < 0 else "",
        f"{weapon} {derived['attack']}, {derived['adds']:+} adds",
        f"missile {derived['missile']}, {derived['missile_adds']:+} adds" if sheet.missile else "",
        f"spell {sheet.spell.dice.text}, {derived['casts_left']} left" if sheet.spell else "",
        f"armour {derived['armor']}" if derived["armor"] else "",
        f"{derived['punch_penalty']} short next round" if derived["punch_penalty"] else "",
        f"out for {counted(derived['knocked_out'], 'round')}" if derived["knocked_out"] else "",
    ]
    return "; ".join(part.strip() for part in parts if part)


def _round_keys(played: Sequence[object]) -> dict[str, object]:
    totals = next((event for event in played if isinstance(event, events.Totals)), None)
    return {
        "totals": {"party": totals.party if totals else 0, "foes": totals.foes if totals else 0}
    }


def _risk(risk: "Risk", chance: str) -> str:
    """Word the saving roll that an order hangs on, and what a miss costs."""
    battle = risk.battle
    assert isinstance(battle, TntBattle)
    cost = ""
    match next((event for event in risk.events if isinstance(event, _RISKS)), None):
        case events.Shot(save=save, trick=trick):
            attribute = attribute_for(trick, battle.rules)
            forfeits = battle.tally.forfeits if battle.tally else {}
            hits, _ = forfeits.get(battle.by_name[risk.name], (0, None))
            if hits:
                cost = f"; a miss costs {counted(hits, 'hit')}"
        case events.AllOut(save=Save() as save):
            attribute = "lk"
            cost = "; a miss costs as many hits as it falls short"
        case events.Casting(save=save):
            attribute = "iq"
        case _:
            return ""
    roll = f"L{save.level} SR on {attribute.upper()} {save.attribute}"
    return f"{roll}, needs {save.target} ({chance}){cost}"


WORDS = Words(_event, _arms, _TERMS, _round_keys, risk=_risk, attributes=_attributes)
