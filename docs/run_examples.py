"""Run the examples of the README and the manual, and write what they print into the pages.

Each page is run from the top, in an empty folder of its own:

- A `console` block is commands, each after `$ `, and what they print. `...` stands for any text.
- A `bash` block is a script, and the `text` block after it is what it prints.
- A `toml` block that starts with `# NAME.toml` is saved under that name.
- Any other block is left alone. `sh` is for installing and setting up.

A command may fail only if the page already shows "error:" under it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def shell(script: str, folder: str, *, may_fail: bool = False) -> str:
    """What a script prints, on both streams."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    if done.returncode and not may_fail:
        raise RuntimeError(f"exit {done.returncode} from {script}\n{done.stdout}")
    return done.stdout


def refreshed(page: str) -> str:
    """The page with what its examples print now."""
    with TemporaryDirectory() as folder:
        scripts: list[str] = []

        def printed(script: str, shown: str) -> str:
            actual = shell(script, folder, may_fail="error:" in shown)
            pattern = ".*".join(map(re.escape, shown.split("...")))
            return shown if re.fullmatch(pattern, actual, re.DOTALL) else actual

        def block(found: re.Match[str]) -> str:
            kind, body = found.groups()
            if kind == "console":
                body = _COMMAND.sub(lambda it: f"$ {it[1]}\n{printed(it[1], it[2])}", body)
            elif kind == "bash":
                scripts.append(body)
            elif kind == "text" and scripts:
                body = printed(scripts.pop(), body)
            elif kind == "toml" and (name := re.match(r"# (\S+\.toml)\n", body)):
                Path(folder, name[1]).write_text(body, encoding="utf-8")
            return f"```{kind}\n{body}```"

        page = _BLOCK.sub(block, page)
        if scripts:
            raise RuntimeError(f"no text block follows this script:\n{scripts[0]}")
        return page


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
