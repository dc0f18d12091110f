"""The tree of commands. Only the one that is run is ever imported and built.

No other module uses `typer.core` or `typer.main`, which Typer may change in any release.
"""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from fracas.cli.caller import SHELL, Caller
from fracas.cli.command_rows import COMMANDS, GROUPS
from fracas.cli.guesses import guess_command, guess_flag
from fracas.cli.options import in_batch, refuse_in_batch
from fracas.core.errors import FracasError, quoted, slip_for, suggestion

_HELP = """Dice and combat for Tunnels & Trolls, The Fantasy Trip and Palladium.

A game's name alone lists its commands, with their flags. The commands from `play` to `advise` take
an encounter file first.

fracas roll 2d6+3
fracas odds 3d6 --at-most 12
fracas sr --level 3 --luck 13 --odds
fracas tnt
fracas fight @ford
"""
_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
# A roll that starts with a minus, such as `-1+d6`, `-d20` or `-max(...)`, and so is no flag.
_NEGATIVE = r"(?i)-(?:[\d({+ ]|\.\d|-[\d({]|d(?![a-eg-z]{2})|(?:min|max|ceil|floor|round)\()"


def _is_long_flag(word: str) -> bool:
    return word.startswith("--") and word[2:3].isalpha()


def _is_negative(word: str) -> bool:
    """Compiling the pattern is slow, so words that plainly do not fit are ruled out first."""
    return word.startswith("-") and not _is_long_flag(word) and bool(re.match(_NEGATIVE, word))


class _InBatch:
    """Caches a command's parser, since `batch` runs it many times, and refuses help in `batch`."""

    _parser: Any = None
    _params: Any = None

    def get_params(self, ctx: Any) -> Any:
        self._params = self._params or super().get_params(ctx)  # type: ignore[misc]
        return self._params

    def make_parser(self, ctx: Any) -> Any:
        self._parser = self._parser or super().make_parser(ctx)  # type: ignore[misc]
        self._parser.ctx = ctx
        return self._parser

    def format_help(self, ctx: Any, formatter: Any) -> None:
        refuse_in_batch(ctx, {"help": True})
        super().format_help(ctx, formatter)  # type: ignore[misc]


class Command(_InBatch, TyperCommand):
    game: str | None = None
    """The game whose sheet gives this command's flags their other spellings."""

    def __init__(self, *arguments: Any, **keys: Any) -> None:
        """Keep one long name for each flag, which help shows. The rest become spellings of it."""
        super().__init__(*arguments, **keys)
        self._declared_spellings: dict[str, str] = {}
        for option in self.params:
            names = [name for name in option.opts if name.startswith("--")]
            for spelling in names[1:]:
                self._declared_spellings[spelling] = names[0]
                option.opts.remove(spelling)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Respell the flags, and put the arguments behind `--`, so that `-1+d6` is no flag."""
        options = options_of(self)
        arguments: list[str] = []
        flags: list[str] = []
        typed_as: dict[str, str] = {}
        rest = iter(args)
        for word in rest:
            if word == "--":
                arguments += rest
            elif word == "-" or not word.startswith("-") or _is_negative(word):
                arguments.append(word)
            elif not word.startswith("--"):
                flags += [word, *_value_after(word, _last_of_cluster(word, options), rest)]
            else:
                typed, equals, value = word.partition("=")
                flag = typed if typed in (*options, "--help") else self.flag_for(ctx, typed)
                if not flag:
                    arguments += [value] if equals else []
                    continue
                if typed_as.setdefault(flag, typed) != typed and not options[flag].multiple:
                    raise FracasError(f"{typed_as[flag]} and {typed} both give {flag}: keep one")
                flags.append(flag + equals + value)
                if not equals:
                    flags += _value_after(typed, options.get(flag), rest)
        return super().parse_args(ctx, [*flags, "--", *arguments])

    def flag_for(self, ctx: Any, typed: str) -> str:
        """Return the flag that `typed` spells, or "" if it names the command's argument."""
        if typed in self._declared_spellings:
            return self._declared_spellings[typed]
        options = options_of(self)
        spellings = {flag: flag for flag in options} | self._declared_spellings
        if self.game:
            from fracas.cli.spellings import as_flag, flag_spellings

            valued = [flag for flag, option in options.items() if not option.is_flag]
            valued = list(filter(_is_long_flag, valued))
            arguments = arguments_of(self)
            argument = arguments[0].name if len(arguments) == 1 else None
            spellings = flag_spellings(self.game, self.name or "", valued, argument) | spellings
            if as_flag(typed) in spellings:
                return spellings[as_flag(typed)]
        raise _no_such_flag(ctx, typed, spellings)

    def invoke(self, ctx: Any) -> Any:
        if in_batch(ctx):
            self._protect_files(ctx)
        return super().invoke(ctx)

    def _protect_files(self, ctx: Any) -> None:
        """Refuse `--force`, and any path that is not near FILE, since anybody may type them."""
        from fracas.cli.files.confinement import is_near, too_far

        if ctx.params.get("force"):
            raise FracasError("batch never replaces a file: drop --force, and give -o a new name")
        files = _paths_given(ctx, arguments_of(self)) or [os.curdir]
        for path in (*files[1:], *_paths_given(ctx, options_of(self).values())):
            if not is_near(path, files[0]):
                raise too_far(path)


def _last_of_cluster(word: str, options: Mapping[str, Any]) -> Any:
    """Return the option that ends `-n` or `-qn`, or None if a value is attached, as in `-n5`."""
    *earlier, last = (options.get(f"-{letter}") for letter in word[1:])
    if all(option and option.is_flag for option in earlier):
        return last
    return None


def _value_after(flag: str, option: Any, rest: Iterator[str]) -> list[str]:
    """Take the next word from `rest`, if the option has a value."""
    if option is None or option.is_flag:
        return []
    if (value := next(rest, None)) is None:
        raise FracasError(f"{flag} needs a value")
    return [value]


def _no_such_flag(ctx: Any, typed: str, spellings: Iterable[str]) -> FracasError:
    """Make the error for an unknown flag. Only a slip of spelling is offered a near name."""
    options = options_of(ctx.command)
    if meant := guess_flag(typed, options):
        advice = f"Use {meant}."
    elif meant := slip_for(typed.lstrip("-"), (flag[2:] for flag in spellings if flag[2:])):
        advice = f"Did you mean --{meant}?"
    else:
        advice = _how_to_use(ctx)
    choices = (flag for flag, option in options.items() if not option.hidden)
    return FracasError(f"no such option: {typed[:100]}. {advice}", unknown="flag", choices=choices)


def _how_to_use(ctx: Any) -> str:
    """Point to a command's help, and show its first example."""
    see_help = f"See `{ctx.command_path} -h`"
    for line in examples_of(ctx.command):
        if isinstance(ctx.command, Command) and line.startswith(f"{ctx.command_path} "):
            return f"{see_help}, or this example: {line}"
    return f"{see_help}."


def _paths_given(ctx: Any, parameters: Iterable[Any]) -> list[str]:
    """List the values of the arguments or flags that help calls FILE or PATH."""
    paths: list[str] = []
    for parameter in parameters:
        if (parameter.metavar or "").strip("[].") in ("FILE", "PATH"):
            value = ctx.params[parameter.name]
            paths += [value] if isinstance(value, str) else value or ()
    return paths


class LazyGroup(_InBatch, TyperGroup):
    def __init__(self, name: str, doc: str, builders: Mapping[str, Callable[[], Any]]) -> None:
        help, epilog = _help_and_examples(doc)
        super().__init__(
            name=name, help=help, epilog=epilog, rich_markup_mode=None, context_settings=_SETTINGS
        )
        self._builders = builders

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self._builders)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands and (build := self._builders.get(cmd_name)):
            self.commands[cmd_name] = build()
        return self.commands.get(cmd_name)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if self.get_command(ctx, args[0]) is None:
            rolled = re.match(r"\d*d\d", args[0], re.I) and f" To roll it: fracas roll {args[0]}"
            known = self.list_commands(ctx)
            at_root = isinstance(self, RootGroup)
            hint = (
                guess_command(args[0], known, file="FILE")
                if at_root
                else suggestion(args[0], known)
            )
            hint = rolled or hint
            hint = hint or f" `{ctx.command_path} -h` lists them."
            choices = (name for name in known if not name.startswith("_"))
            message = f"no such command: {quoted(args[0])}.{hint}"
            raise FracasError(message, unknown="command", choices=choices)
        return super().resolve_command(ctx, args)


class RootGroup(LazyGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Treat `help COMMAND` as `COMMAND -h`."""
        return super().parse_args(ctx, [*args[1:], "-h"] if args[:1] == ["help"] else args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        room = formatter.width - widest - 4
        for heading, rows in GROUPS.items():
            names = [row.name for row in rows if not row.name.startswith("_")]
            helps = [self.get_command(ctx, name).get_short_help_str(room) for name in names]
            with formatter.section(heading):
                formatter.write_dl(
                    [(n.ljust(widest), summary) for n, summary in zip(names, helps, strict=True)]
                )


class GameGroup(LazyGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List each command with its examples and its other flags, which is enough to use it."""
        formatter.write("\nCommands:\n")
        for name in self.list_commands(ctx):
            command = self.get_command(ctx, name)
            summary = command.help.partition("\n\n")[0]
            lines = _filled(f"  {name}:", summary.split(), formatter.width)
            if command.game:
                lines += (f"      {example}" for example in examples_of(command))
                if others := _flags_in_no_example(command):
                    lines += _filled("      also", others, formatter.width)
            else:
                own = (line for line in examples_of(command) if f"fracas {self.name} " in line)
                lines += (f"      {example}" for example in islice(own, 1))
            formatter.write("".join(f"{line}\n" for line in lines))


def _filled(start: str, pieces: Iterable[str], width: int) -> list[str]:
    """Fill lines with pieces of text. Typer's own wrapping would break a flag at its hyphens."""
    lines = [start]
    for piece in pieces:
        if len(lines[-1]) + len(piece) >= width:
            lines.append(" " * 10)
        lines[-1] += f" {piece}"
    return lines


def _flags_in_no_example(command: Any) -> list[str]:
    """List a command's own flags, such as `[--armor N]`, but for those that its examples show."""
    from fracas.cli.single.flags import SHARED_FLAGS

    shown = " ".join(examples_of(command)).split()
    return [
        f"[{flag}]" if option.is_flag else f"[{flag} {option.metavar}]"
        for flag, option in options_of(command).items()
        if option.name not in SHARED_FLAGS and flag not in shown
    ]


def examples_of(command: Any) -> list[str]:
    return [line.strip() for line in command.epilog.splitlines()[2:]]


def options_of(command: Any) -> dict[str, Any]:
    options = (parameter for parameter in command.params if isinstance(parameter, TyperOption))
    return {flag: option for option in options for flag in option.opts}


def arguments_of(command: Any) -> list[Any]:
    return [parameter for parameter in command.params if not isinstance(parameter, TyperOption)]


def _help_and_examples(doc: str) -> tuple[str, str]:
    """Split a docstring into help text and examples, which are its last paragraph."""
    help, _, examples = inspect.cleandoc(doc).rpartition("\n\n")
    return help, "\b\nExamples:\n" + "\n".join(f"  {line}" for line in examples.splitlines())


def _build(name: str, where: str) -> Any:
    """Build a command from `MODULE:FUNCTION`, or a game's group from its package."""
    module, _, attribute = where.partition(":")
    if not attribute:
        return _game_group(name, module)
    function = getattr(import_module(f"fracas.cli.{module}"), attribute)
    help, epilog = _help_and_examples(function.__doc__ or "")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Command, help=help, epilog=epilog, hidden=name.startswith("_"))(function)
    command: Any = typer.main.get_command(app)
    if module.startswith("games."):
        command.game = module.split(".")[1]
    return command


def _builders(functions: Mapping[str, str]) -> dict[str, Callable[[], Any]]:
    return {name: partial(_build, name, where) for name, where in functions.items()}


def _game_group(game: str, where: str) -> LazyGroup:
    """Build a game's group of commands from its `OPERATIONS`, importing each only when run."""
    package = import_module(f"fracas.cli.{where}")
    functions = {
        name: f"{where}.{module}:{name.replace('-', '_')}"
        for module, names in package.OPERATIONS.items()
        for name in names
    }
    shared = {name: COMMANDS[name].function for name in ("round", "fight")}
    shared |= {name: f"commands.{name}:{name}" for name in ("character", "catalog")}
    return GameGroup(game, package.__doc__ or "", _builders(functions | shared))


def _print_version(ctx: typer.Context, wanted: bool) -> None:
    refuse_in_batch(ctx, {"--version": wanted})
    if wanted:
        from importlib.metadata import version

        print(f"fracas {version('fracas')}")
        raise typer.Exit


def _version_flag() -> Any:
    """Have Typer build `--version`, since the class of a flag differs between its releases."""

    def flags(
        version: Annotated[
            bool,
            typer.Option(
                "--version",
                help="Print the version and exit.",
                is_eager=True,
                expose_value=False,
                callback=_print_version,
            ),
        ] = False,
    ) -> None: ...

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(flags)
    return typer.main.get_command(app).params[0]


def root() -> LazyGroup:
    functions = {name: row.function for name, row in COMMANDS.items()}
    group = RootGroup("fracas", _HELP, _builders(functions))
    group.params.append(_version_flag())
    return group


def invoke(arguments: list[str], group: LazyGroup | None = None, caller: Caller = SHELL) -> int:
    """Run a command line, and return its exit code. Typer's own `main` would mask a closed pipe."""
    group = group or root()
    try:
        with group.make_context("fracas", arguments, obj=caller) as ctx:
            return int(group.invoke(ctx) or 0)
    except typer.Exit as finished:
        return finished.exit_code
    except typer.TyperException as error:
        where = getattr(error, "ctx", None)
        message = error.format_message().rstrip(".")
        if where and hasattr(error, "possibilities"):  # Typer does not export `NoSuchOption`.
            typed = getattr(error, "option_name", "")
            raise _no_such_flag(where, typed, options_of(where.command)) from None
        hint = f". {_how_to_use(where)}" if where else ""
        raise FracasError(f"{message[:1].lower()}{message[1:300]}{hint}") from None
