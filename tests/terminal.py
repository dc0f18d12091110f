"""Running a program on a pseudo-terminal."""

import os
import re
import select
import signal
import struct
import subprocess
import time

import pytest


class Terminal:
    def __init__(self, command, columns=80, lines=24, **env):
        pty = pytest.importorskip("pty", reason="needs a pseudo-terminal")
        import fcntl
        import termios

        def take_the_foreground():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            # Tests that run as a shell's background job inherit an ignored SIGINT.
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": "xterm", **env},
            start_new_session=True,
            preexec_fn=take_the_foreground,
        )
        os.close(slave)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self.raw)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def read(self, until=lambda: False):
        """Read until a condition holds or the program ends."""
        deadline = time.monotonic() + 60
        while not until():
            assert time.monotonic() < deadline, self.text
            if select.select([self._master], [], [], 0.05)[0]:
                try:
                    chunk = os.read(self._master, 65536)
                except OSError:
                    chunk = b""
                if not chunk:
                    break
                self.raw += chunk.decode(errors="replace")
        return self
