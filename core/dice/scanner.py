"""A cursor over dice notation that knows the column of everything it reads."""

from typing import NoReturn

from fracas.core.dice.tree import MAX_PLACES, MAX_VALUE, TOO_LARGE, Comparison
from fracas.core.errors import DiceError

_DASHES = (*range(0x2010, 0x2016), 0x2212, 0xFE63)
_SPACES = (0x09, 0x0A, 0x0D, 0xA0, 0x2009, 0x202F, 0x3000)
_PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(_DASHES, ord("-")),
    **dict.fromkeys(_SPACES, ord(" ")),
    0xD7: ord("x"),
    0xF7: ord("/"),
}
_LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
# Where one spelling starts another, the longer comes first.
_COMPARISONS: dict[str, Comparison] = {
    ">=": ">=",
    "<=": "<=",
    "<>": "<>",
    "==": "=",
    "\u2260": "<>",
    "\u2265": ">=",
    "\u2264": "<=",
    ">": ">",
    "<": "<",
    "=": "=",
}


def plain_forms(text: str) -> str:
    """Replace typographic and full-width characters with ASCII, keeping the length."""
    return text.translate(_PLAIN_FORMS)


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.plain = plain_forms(typed)
        self.text = self.plain.translate(_LOWER_CASE)
        self.at = 0

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        raise DiceError(message, self.typed, (self.at if at is None else at) + 1)

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self.at += 1

    def take(self, *words: str) -> str:
        """Consume and return the first of `words` that is at the cursor, or return ""."""
        for word in words:
            if self.text.startswith(word, self.at):
                self.at += len(word)
                return word
        return ""

    def take_spaced(self, *words: str) -> str:
        """Like `take`, but skip spaces first. The cursor stays put if no word matches."""
        start = self.at
        self.skip_spaces()
        word = self.take(*words)
        if not word:
            self.at = start
        return word

    def comparison(self, *, spaced: bool = False) -> Comparison | None:
        take = self.take_spaced if spaced else self.take
        return _COMPARISONS.get(take(*_COMPARISONS))

    def digits(self) -> str:
        start = self.at
        while "0" <= self.peek() <= "9":
            self.at += 1
        return self.text[start : self.at]

    def decimal(self) -> tuple[int, int] | None:
        """Parse a decimal as (numerator, power of ten), or return None and consume nothing."""
        start = self.at
        whole = self.number() or 0
        if not (self.take(".") and (places := self.digits())):
            self.at = start
            return None
        if len(places) > MAX_PLACES:
            self.fail(f"past the limit of {MAX_PLACES} decimal places", start)
        return int(f"{whole}{places}"), 10 ** len(places)

    def number(self) -> int | None:
        start = self.at
        if not (digits := self.digits()):
            return None
        digits = digits.lstrip("0") or "0"
        if len(digits) > len(str(MAX_VALUE)) or int(digits) > MAX_VALUE:
            self.fail(TOO_LARGE, start)
        return int(digits)

    def signed_number(self, after: str) -> int:
        sign = self.take("-", "+")
        number = self.number()
        if number is None:
            self.fail(f"expected a number after {after}")
        return -number if sign == "-" else number

    def label(self) -> str | None:
        if not self.take_spaced("["):
            return None
        start = self.at
        end = self.text.find("]", self.at)
        if end < 0:
            self.fail('this "[" is never closed', start - 1)
        self.at = end + 1
        return self.typed[start:end]
