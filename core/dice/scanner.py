"""A cursor over dice notation that knows the column of everything it reads."""

from typing import NoReturn

from fracas.core.dice.tree import MAX_VALUE, TOO_LARGE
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
_COMPARISONS = {
    ">=": ">=",
    "<=": "<=",
    "\u2265": ">=",
    "\u2264": "<=",
    ">": ">",
    "<": "<",
    "=": "=",
}


def plain_forms(text: str) -> str:
    """Typographic and full-width characters as their plain forms, one for one."""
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
        """Pass the first of the words that stands here, and return it; else nothing."""
        for word in words:
            if self.text.startswith(word, self.at):
                self.at += len(word)
                return word
        return ""

    def take_spaced(self, *words: str) -> str:
        """As `take`, but spaces may come first. They are left alone if no word follows."""
        start = self.at
        self.skip_spaces()
        word = self.take(*words)
        if not word:
            self.at = start
        return word

    def comparison(self, *, spaced: bool = False) -> str:
        take = self.take_spaced if spaced else self.take
        return _COMPARISONS.get(take(*_COMPARISONS), "")

    def number(self) -> int | None:
        start = self.at
        while "0" <= self.peek() <= "9":
            self.at += 1
        if self.at == start:
            return None
        digits = self.text[start : self.at].lstrip("0") or "0"
        if len(digits) > len(str(MAX_VALUE)) or int(digits) > MAX_VALUE:
            self.fail(TOO_LARGE, start)
        return int(digits)

    def signed_number(self, after: str) -> int:
        sign = self.take("-", "+")
        number = self.number()
        if number is None:
            self.fail(f"expected a number after {after}")
        return -number if sign == "-" else number
