"""`affect` and `use`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from fracas.cli.fight.gm_step import Done, GmStep, Who, changes_of, take_step
from fracas.cli.fight.narration.lines import impossible_words
from fracas.cli.options import File, with_options_of
from fracas.core.campaign import effects, using
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.situation import Situation
from fracas.core.errors import FracasError, quoted
from fracas.core.loading.settings import read_value
from fracas.core.model.actions.effects import Effect
from fracas.core.model.keys.fields import fold_key


@with_options_of(take_step)
def affect(
    file: File,
    who: Who,
    changes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[KEY=VALUE]...",
            help="An effect's keys, as in dx=-3 or hurt=1d6. With none it is only a reminder.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="TEXT", help="What it is called; by default, its keys."),
    ] = None,
    rounds: Annotated[
        str | None,
        typer.Option(metavar="N", help="Rounds, dice or a time (2h); by default, until --end."),
    ] = None,
    end: Annotated[
        str | None, typer.Option("--end", metavar="TEXT", help="End the effect of this name.")
    ] = None,
    drop: Annotated[
        str | None,
        typer.Option(
            "--drop",
            metavar="TEXT",
            help="Stop paying upkeep for this spell or summons, which ends it.",
        ),
    ] = None,
) -> GmStep:
    """Give an effect or end one, and save the fight.

    fracas new tft bridge.toml
    fracas affect bridge.toml foes dx=-3 --name dazzled --rounds 3
    fracas affect bridge.toml foes --end dazzled
    """
    table = _read_keys(changes or ())
    endings = [flag for flag, text in (("--end", end), ("--drop", drop)) if text is not None]
    if endings and (endings[1:] or table or name is not None or rounds is not None):
        raise FracasError(
            f"{endings[0]} only ends an effect: give a new one in a command of its own"
            if len(endings) == 1
            else "--end is for an effect's target, and --drop for its caster: keep one"
        )
    if not endings and name is None and not table:
        raise FracasError("give the effect's keys, as in dx=-3; or --name for a reminder; or --end")

    def take(scene: Situation) -> Done:
        chosen = scene.choose(who)
        if end is not None:
            effects.end(scene, chosen, end)
            return Done()
        if drop is not None:
            effects.drop(scene, chosen, drop)
            return Done()
        effect = effects.read_effect(scene, table)
        lasts = effects.read_rounds(scene, rounds)
        effects.give(scene, chosen, "/".join(table) if name is None else name, effect, lasts)
        for key in effects.keys_nobody_has(chosen, effect):
            scene.notes.append(f"warning: there is no {key} on the sheet, so that changes nothing.")
        return Done()

    return GmStep(file, take)


def _read_keys(changes: Sequence[str]) -> dict[str, object]:
    table: dict[str, object] = {}
    for text in changes:
        key, _, value = text.partition("=")
        key = fold_key(key)
        if Effect._field_defaults.get(key) is False and not value:
            value = "true"
        if not key or not value.strip():
            raise FracasError(
                f"an effect takes KEY=VALUE, as in dx=-3, not {quoted(text)}. "
                'Its name and length are flags: --name "ill luck" --rounds 3'
            )
        if key in ("name", "rounds"):
            raise FracasError(f"{key} is a flag: write --{key} {value}")
        if key in table:
            raise FracasError(f"{quoted(key)} is given twice: keep one")
        table[key] = read_value(value)
    return table


@with_options_of(take_step)
def use(
    file: File,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Who uses it; the first letters will do.")
    ],
    order: Annotated[
        list[str], typer.Argument(metavar="ORDER", help="A spell or an item, as in mend:hakon,x3.")
    ],
) -> GmStep:
    """Cast a spell or use an item outside a round, and save the fight.

    fracas new tnt camp.toml
    fracas hurt camp.toml brannoc 5
    fracas use camp.toml brannoc drink
    """

    def take(scene: Scene) -> Done:
        if impossible := using.use(scene, name, " ".join(order)):
            raise FracasError(impossible_words(impossible))
        return Done(changes_of(scene))

    return GmStep(file, take)
