"""Each key of a file is declared once, as an annotation on a NamedTuple.

The loader, the JSON Schema and the reference page are all made from these declarations.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_type_hints

from fracas.core.dice.scanner import plain_forms
from fracas.core.errors import Code, FracasError, listed, quoted, suggestion
from fracas.core.model.keys.patterns import keys_pattern, text_pattern, words_pattern

MAX_NUMBER = 1_000_000
_LONGEST_NAMES = 300
UNUSED = "Accepted, and not used in combat."

V = TypeVar("V")
W = TypeVar("W", bound=str)

Schema = dict[str, Any]
# Tombi warns of each key in a table whose schema is merely empty.
ANYTHING: Schema = {"additionalProperties": True, "items": {"additionalProperties": True}}

# 1.000 or 12,500: thousands in some countries, and a decimal in others.
_GROUPED = r"(?<![0-9.,])[1-9][0-9]{0,2}[.,][0-9]{3}(?![0-9.,])"


class AmbiguousDecimal(float):
    """A decimal such as 1.000, which may have been meant as a thousand."""


def read_decimal(text: str) -> float:
    """Parse a decimal for the TOML or JSON parser, marking one such as 1.000 as ambiguous."""
    return AmbiguousDecimal(text) if re.fullmatch(f"[+-]?{_GROUPED}", text) else float(text)


@lru_cache(maxsize=4096)
def fold_key(key: str) -> str:
    """Normalise a key, so that `Flee At` and `flee-at` match `flee_at`, and `S.D.C.` `sdc`."""
    return "_".join(plain_forms(key).casefold().replace(".", "").replace("-", " ").split())


def shown(raw: object) -> str:
    """Describe a value from a file for an error message."""
    if isinstance(raw, str):
        return quoted(raw)
    if isinstance(raw, bool):
        return str(raw).lower()
    if isinstance(raw, int) and raw.bit_length() > 64:
        return "a huge number"
    if isinstance(raw, list | dict):
        return "a list" if isinstance(raw, list) else "a table"
    return "null" if raw is None else str(raw)


Held = Literal["weapon", "armor", "shield"]


class CatalogName(NamedTuple):
    """A weapon or armour that is written without its numbers, which a catalog must give."""

    text: str
    sort: Held

    @property
    def pieces(self) -> list[str]:
        """Split the text at each `+` between two weapons or pieces of armour."""
        joint = r"\+(?=\s*+[^\W\d]{2})" if self.sort == "weapon" else r"\+"
        return [piece.strip() for piece in re.split(joint, plain_forms(self.text))]


def is_only_a_name(text: str) -> bool:
    """Whether text has words and no number. The 2 of `2-handed sword` is no number."""
    return bool(re.search(r"[^\W\d]", text)) and not re.search(r"@|\d(?!-[^\W\d]{2})", text)


def read_or_name(read: Callable[[Any], V], raw: object, sort: Held) -> V | CatalogName:
    """Read a weapon or armour. If that fails for want of numbers, return it as a name."""
    try:
        return read(raw)
    except FracasError:
        if not isinstance(raw, str) or len(raw) > _LONGEST_NAMES:
            raise
        name = CatalogName(Text("").read(raw), sort)
        if not any(map(is_only_a_name, name.pieces)):
            raise
        return name


class Field:
    """Reads, writes and describes the value of one key. `also` lists the key's other spellings."""

    expects = "a value"
    stand_in: Any = None
    """The value used in place of a faulty one, so that checking can go on."""
    offered = True
    """False for a key that is declared only so that its refusal can say why."""
    overriding: tuple[str, ...] = ()
    """The spellings in `also` that count in place of another, where a table has both."""

    def __init__(self, help: str, *, also: tuple[str, ...] = ()) -> None:
        self.help = help
        self.also = also

    def final_text(self, spelling: str, raw: object) -> str | None:
        """For a number that counts armour already, return text that says so under any spelling."""
        return None

    def read(self, raw: object) -> Any:
        """Parse a value. An error's message is worded to follow the key's name."""
        return raw

    def warnings(self, value: Any) -> Iterable[tuple[Code, str]]:
        """Return a code and a message for each way in which a value may be a mistake."""
        return ()

    def written(self, value: Any) -> object:
        """Convert a parsed value back to its normal form in a file."""
        return value

    def schema(self) -> Schema:
        return dict(ANYTHING)

    def refusal(self, raw: object, hint: str = "") -> FracasError:
        return FracasError(f"must be {self.expects}, not {shown(raw)}.{hint}")


class Number(Field):
    """A whole number, also as `"13"`, `"+3"` or `13.0`. `pattern` extracts it from text."""

    def __init__(
        self,
        help: str,
        low: int = 0,
        high: int = MAX_NUMBER,
        *,
        also: tuple[str, ...] = (),
        pattern: str = r"(NUMBER)",
    ) -> None:
        super().__init__(help, also=also)
        self.low = low
        self.high = high
        self.pattern = pattern.replace("NUMBER", r"[+-]? ?[0-9]{1,18}(?:\.0+)?")
        self.expects = f"a whole number from {low:,} to {high:,}"
        self.stand_in = min(high, max(low, 10))

    def read(self, raw: object) -> int:
        _refuse_if_ambiguous(raw)
        number = raw
        if isinstance(raw, str) and (found := re.fullmatch(self.pattern, plain_forms(raw).strip())):
            number = int(found[1].replace(" ", "").partition(".")[0])
        elif isinstance(raw, float) and raw.is_integer():
            number = int(raw)
        if type(number) is not int or not self.low <= number <= self.high:
            raise self.refusal(raw)
        return number

    def schema(self) -> Schema:
        limits = {"minimum": self.low, "maximum": self.high}
        # Some editors lack look-ahead, so replace such a pattern with "contains a digit".
        pattern = text_pattern(".*[0-9].*" if "(?=" in self.pattern else self.pattern)
        return {"type": ["number", "string"], "multipleOf": 1, **limits, "pattern": pattern}


def _refuse_if_ambiguous(raw: object) -> None:
    text = f"{raw:.3f}" if isinstance(raw, AmbiguousDecimal) else raw
    if isinstance(text, str) and (found := re.search(_GROUPED, plain_forms(text))):
        whole, rest = re.split("[.,]", found[0])
        meanings = f"{whole}{rest} or {whole}" if rest == "000" else f"{whole}{rest}"
        raise FracasError(f"is ambiguous as {found[0]}: write {meanings}, with digits only.")


class Flag(Field):
    expects = "true or false"
    stand_in = False
    _YES = ("true", "yes", "on")
    _NO = ("false", "no", "off")

    def read(self, raw: object) -> bool:
        word = str(raw).strip().casefold() if isinstance(raw, bool | str) else ""
        if word not in self._YES + self._NO:
            raise self.refusal(raw)
        return word in self._YES

    def schema(self) -> Schema:
        return {"type": ["boolean", "string"], "pattern": words_pattern(self._YES + self._NO)}


class Text(Field):
    expects = "text in quotes"
    stand_in = ""

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refusal(raw)
        if not raw.isascii() and re.search("[\ud800-\udfff]", raw):
            raise FracasError("is not valid Unicode text.")
        return raw

    def schema(self) -> Schema:
        return {"type": "string"}


class Choice(Field, Generic[W]):
    """One of a few words. The first is the default, and `synonyms` maps other spellings to them."""

    def __init__(
        self, help: str, options: tuple[W, ...], synonyms: Mapping[str, W] | None = None
    ) -> None:
        super().__init__(help)
        self.options = options
        self.spellings: dict[str, W] = {
            **{option: option for option in options},
            **(synonyms or {}),
        }
        self.expects = listed(options)
        self.stand_in = self.default = options[0]

    def read(self, raw: object) -> W:
        if isinstance(raw, bool) or not isinstance(raw, str | int | float):
            raise self.refusal(raw)
        word = raw if isinstance(raw, str) else shown(raw).removesuffix(".0")
        for spelling, option in self.spellings.items():
            if _fold_word(spelling) == _fold_word(word):
                return option
        raise self.refusal(raw, suggestion(word, self.options))

    def schema(self) -> Schema:
        numbers = [float(o) for o in self.spellings if o.replace(".", "").isdigit()]
        # Editors complete from the enum, and accept any spelling that fits the pattern.
        offered = [*self.options, *(int(n) if n.is_integer() else n for n in numbers)]
        spelled = {"type": "string", "pattern": words_pattern(self.spellings)}
        return {"anyOf": [{"enum": offered}, spelled]}


def _fold_word(word: str) -> str:
    return re.sub(r"[\s_-]+", "", plain_forms(word).casefold())


class Several(Field):
    """A list of another field's values. A single value counts as a list of one."""

    def __init__(self, each: Field, *, may_be_empty: bool = False) -> None:
        super().__init__(each.help, also=each.also)
        self.each = each
        self.may_be_empty = may_be_empty
        self.expects = f"{each.expects}, or a list of them"
        self.stand_in = (each.stand_in,)

    def read(self, raw: object) -> tuple[Any, ...]:
        if raw == [] and not self.may_be_empty:
            raise FracasError("must not be an empty list.")
        return tuple(map(self.each.read, raw if isinstance(raw, list) else [raw]))

    def warnings(self, value: tuple[Any, ...]) -> Iterable[tuple[Code, str]]:
        return [warning for item in value for warning in self.each.warnings(item)]

    def written(self, value: tuple[Any, ...]) -> object:
        return [self.each.written(item) for item in value]

    def schema(self) -> Schema:
        return {"anyOf": [self.each.schema(), {"type": "array", "items": self.each.schema()}]}


class Shorthand(Text):
    """Text that stands for other keys of its table, which the reader puts in its place."""

    def expand(self, text: str) -> Iterable[tuple[str, tuple[str, ...], int]]:
        """Yield each part's text, the path of its key, and its number. A path may be empty."""
        raise NotImplementedError


class Key(NamedTuple):
    """A field, with the name and the default that its NamedTuple gives it."""

    name: str
    attribute: str
    field: Field
    required: bool
    default: Any


def declared(shape: type[Any]) -> Mapping[str, Key]:
    """Collect the keys declared by a NamedTuple's annotations. `class_` gives the key `class`."""
    defaults = shape._field_defaults
    keys = (
        Key(name.rstrip("_"), name, hint.__metadata__[0], name not in defaults, defaults.get(name))
        for name, hint in get_type_hints(shape, include_extras=True).items()
    )
    return {key.name: key for key in keys}


MAX_NAMED = 100


class Record(Field):
    """A table with declared keys. `make` builds its value from the keys that are given."""

    expects = "a table"

    def __init__(
        self, help: str, keys: Mapping[str, Key], make: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(help)
        self.keys = keys
        self.make = make
        self.stand_in = make({})

    def schema(self) -> Schema:
        return table_schema(self.keys)


class NamedTable(Field):
    """A table of up to `most` values of one field, under names that the GM chooses."""

    def __init__(
        self, help: str, each: Field, *, also: tuple[str, ...] = (), most: int = MAX_NAMED
    ) -> None:
        super().__init__(help, also=also)
        self.each = each
        self.most = most
        self.expects = f"a table of names, each with {each.expects}"
        self.stand_in = {}

    def schema(self) -> Schema:
        each = self.each.schema()
        return {"type": "object", "additionalProperties": each, "maxProperties": self.most}


def optional(name: str, field: Field, default: object = None) -> Key:
    """Make an optional key outside any NamedTuple, for a field that depends on the game."""
    return Key(name, name, field, False, default)


def optional_keys(**fields: Field) -> dict[str, Key]:
    return {name: optional(name, field) for name, field in fields.items()}


def table_schema(keys: Mapping[str, Key]) -> Schema:
    properties: dict[str, Schema] = {}
    for key in keys.values():
        default = {"default": key.default} if isinstance(key.default, int | str) else {}
        properties[key.name] = {"description": key.field.help, **key.field.schema(), **default}
        for spelling in key.field.also:
            properties[spelling] = {
                "description": f"The same as `{key.name}`.",
                **key.field.schema(),
            }
    # The pattern accepts other spellings of a key, and leaves their values to `check`. The enum
    # comes first so that an editor's message lists the keys.
    names = {"anyOf": [{"enum": list(properties)}, {"pattern": keys_pattern(properties)}]}
    table: Schema = {"type": "object", "properties": properties, "propertyNames": names}
    table["additionalProperties"] = True
    required = [key.name for key in keys.values() if key.required]
    return table | ({"required": required} if required else {})
