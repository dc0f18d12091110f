"""Reading the arithmetic of one roll, down to its terms."""

from typing import Literal

from fracas.core.dice.assembler import Assembler, Part
from fracas.core.dice.tree import (
    MAX_DEPTH,
    MAX_PLACES,
    MAX_SIDES,
    Chain,
    Nested,
    Node,
    Operator,
    Pool,
)
from fracas.core.errors import quoted

_FUNCTIONS: dict[str, Literal["ceil", "floor", "round", "min", "max"]] = {
    "ceil(": "ceil",
    "floor(": "floor",
    "round(": "round",
    "min(": "min",
    "max(": "max",
}


class Grammar(Assembler):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.depth = 0
        self.last_number = (0, 0)

    def sum(self) -> Part:
        self.skip_spaces()
        start = self.at
        first = self.product()
        rest: list[tuple[Operator, Node]] = []
        while sign := self.take_spaced("+", "-"):
            rest.append(("+" if sign == "+" else "-", self.product()))
        return Chain(first, tuple(rest)) if rest else first, start, self.at

    def product(self) -> Node:
        """A decimal is a whole number over a power of ten, which waits for the next division."""
        self.skip_spaces()
        start = self.at
        first, divisor = self.factor()
        rest: list[tuple[Operator, Node]] = []
        while operator := self.take_spaced("*", "x", "/"):
            node, power = self.factor()
            if operator == "/":
                if power > 1:
                    rest.append(("scale", power))
                rest.append(("/", Chain(node, (("scale", divisor),)) if divisor > 1 else node))
                divisor = 1
            else:
                divisor *= power
                rest.append(("scale" if divisor > 1 else "*", node))
            if divisor > 10**MAX_PLACES:
                self.fail(f"past the limit of {MAX_PLACES} decimal places", start)
        if divisor > 1:
            if not rest:
                self.fail("a decimal can only multiply or divide, as in 6d6*1.5", start)
            rest.append(("/", divisor))
        return Chain(first, tuple(rest)) if rest else first

    def factor(self) -> tuple[Node, int]:
        """A signed value, and the power of ten that it is over."""
        negative = False
        while sign := self.take_spaced("-", "+"):
            negative ^= sign == "-"
        self.skip_spaces()
        if decimal := self.decimal():
            self.label()
        node, power = decimal or (self.atom(), 1)
        if negative:
            node = -node if isinstance(node, int) else Chain(0, (("-", node),))
        return node, power

    def atom(self) -> Node:
        start = self.at
        node: Node | None
        if opening := self.take("(", "{", *_FUNCTIONS):
            parts = self.bracketed(opening)
            if opening in _FUNCTIONS:
                node = self.function(opening, [part[0] for part in parts], start)
            elif opening == "{" or len(parts) > 1:
                return self.group(parts, start)
            else:
                node = parts[0][0]
        elif (node := self.number()) is not None:
            if self.take_spaced("dice", "die"):
                return self.term(Pool(self.plain[start : self.at], node, 6), start)
            if self.peek() != "d":
                self.last_number = (start, self.at)
        if self.take("d"):
            return self.pool((1 if node is None else node, start, self.at - 1))
        if node is None:
            found = f", not {quoted(self.typed[start:])}" if self.peek() else ""
            self.fail(f"expected dice or a number, as in 2d6+3{found}")
        self.label()
        return node

    def bracketed(self, opening: str) -> list[Part]:
        """What stands between a bracket that was just passed and its partner."""
        column, closing = self.at, "}" if opening == "{" else ")"
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self.fail(f"past the limit of {MAX_DEPTH} levels of nesting", column - len(opening))
        parts = [self.sum()]
        while self.take_spaced(","):
            parts.append(self.sum())
        if not self.take_spaced(closing):
            self.skip_spaces()
            self.fail(f'expected "{closing}" to close the one at column {column}')
        self.depth -= 1
        return parts

    def function(self, opening: str, values: list[Node], start: int) -> Node:
        name, (first, *others) = _FUNCTIONS[opening], values
        if name in ("min", "max"):
            if not others:
                self.fail(f"{name} needs two values, as in {name}(1, 1d4-1)", start)
            return Chain(first, tuple((name, other) for other in others))
        if isinstance(first, Chain) and not others:
            *before, (operator, divisor) = first.rest
            if operator == "/" and all(earlier in ("*", "scale") for earlier, _ in before):
                return Chain(first.first, (*before, (name, divisor)))
        return self.fail(f"{name} takes one division, as in {name}(3d6/2)", start)

    def group(self, parts: list[Part], start: int) -> Node:
        from fracas.core.dice.modifiers import read_keeps

        keeps = read_keeps(self)
        if keeps and len(parts) == 1:
            self.fail(
                "this keeps among the totals of a group, which has only one: "
                "keep the best roll, as in '{2d6,d8}kh1'; or the best dice, as in 4d6kh3",
                start,
            )
        return self.term(Nested(*self.split(parts, start), keeps=keeps), start)

    def pool(self, count: Part) -> Node:
        """Read on from just after the `d`."""
        dice, start, _ = count
        at = self.at
        pool, sides = Pool("", 0, 6), None
        if self.take("%"):
            pool = Pool("", 0, 100)
        elif self.take("f"):
            pool = Pool("", 0, 3, bare=False, own_values=(-1, 0, 1), fate=True)
        elif self.take("{"):
            from fracas.core.dice.modifiers import read_own_values

            values = read_own_values(self)
            pool = Pool("", 0, len(values), bare=False, own_values=values)
        elif self.take("("):
            (sides, _, _), *others = self.bracketed("(")
            if others:
                self.fail("list a die's faces in curly brackets, as in d{1,2,4,8}", at)
        else:
            sides = self.number()
        if isinstance(sides, int):
            if not 1 <= sides <= MAX_SIDES:
                too_many = f"more than the limit of {MAX_SIDES:,} sides"
                self.fail("a die needs at least one side" if sides < 1 else too_many, at)
            pool, sides = pool._replace(sides=sides), None
        if sides is not None or not isinstance(dice, int) or dice < 0:
            from fracas.core.dice.sizing import read_sized

            parts = [count, (pool.sides if sides is None else sides, at, self.at)]
            return self.term(read_sized(self, pool, *self.split(parts, start), start), start)
        pool = pool._replace(dice=dice)
        if self.peek().isalpha() or self.peek() == "!":
            from fracas.core.dice.modifiers import read_modifiers

            pool = read_modifiers(self, pool, start)
        return self.term(pool._replace(text=self.plain[start : self.at]), start)
