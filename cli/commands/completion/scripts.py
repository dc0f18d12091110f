"""`completion`, and the hidden command that its scripts call."""

import re
from typing import Annotated
from urllib import parse

import typer

from fracas.cli.options import reader, refuse_in_batch, switch
from fracas.core.model.keys.fields import Choice

# Each shell's completion, and its aliases.
_SCRIPTS = {
    "bash": ("fracas.bash", "aliases.sh"),
    "zsh": ("_fracas", "aliases.sh"),
    "fish": ("fracas.fish", "aliases.fish"),
    "powershell": ("fracas.ps1", "aliases.ps1"),
}
_SHELL = Choice("The shell.", tuple(_SCRIPTS))


def completion(
    ctx: typer.Context,
    shell: Annotated[
        str,
        typer.Argument(metavar="|".join(_SCRIPTS), help=_SHELL.help, parser=reader(_SHELL.read)),
    ],
    aliases: Annotated[
        bool, switch("Also define roll, sr, tnt, tft and palladium as commands.", "--aliases")
    ] = False,
) -> None:
    """Print the completion script for a shell.

    fracas completion bash --aliases
    """
    from importlib.resources import files

    refuse_in_batch(ctx, {"completion": True})
    for name in _SCRIPTS[shell] if aliases else _SCRIPTS[shell][:1]:
        print(files("fracas.completions").joinpath(name).read_text(encoding="utf-8"), end="")


def complete(
    ctx: typer.Context,
    line: str,
    replaced: Annotated[str | None, typer.Argument()] = None,
    encoded: Annotated[
        bool, switch("The line and the words are percent-encoded.", "--encoded")
    ] = False,
) -> None:
    """Print what could come next on a line, after `files` or `words` on a line of its own.

    bash replaces only the end of a word, which it passes as well, and quotes nothing itself.

    fracas _complete 'fracas ro'
    """
    from fracas.cli.commands.completion.candidates import candidates, split_line

    refuse_in_batch(ctx, {"completion": True})
    words, quote = split_line(parse.unquote(line) if encoded else line)
    wants_files, found = candidates(words)
    if replaced is not None:
        kept = len(words[-1]) - len(split_line(quote + replaced)[0][-1])
        found = [_for_bash(word[kept:], quote) for word in found]
    if encoded:
        found = [parse.quote(word, errors="replace") for word in found]
    print("files" if wants_files else "words", *found, sep="\n")


def _for_bash(text: str, quote: str) -> str:
    """Escape text for bash, to be inserted after the open `quote`, if there is one."""
    if not quote:
        return re.sub(r"([^\w@=:,+./-])", r"\\\1", text)  # every character that may be special
    if quote == "'":
        escaped = text.replace("'", r"'\''")
    else:
        # In double quotes `\!` keeps its backslash, so escape `!` outside the quotes.
        escaped = re.sub(r'([$`"\\])', r"\\\1", text).replace("!", r'"\!"')
    # Readline treats a quote at either end as the word's own, so double it.
    opening = quote if escaped.startswith(quote) else ""
    closing = quote if escaped.endswith(quote) else ""
    return opening + escaped + closing
