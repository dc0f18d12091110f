"""Reading the arithmetic of one roll, down to its terms."""

from collections.abc import Sequence
from typing import Literal

from fracas.core.dice.scanner import Scanner
from fracas.core.dice.tree import (
    MAX_DEPTH,
    MAX_PLACES,
    MAX_SIDES,
    Chain,
    Expression,
    Nested,
    Node,
    Operator,
    Pool,
    Term,
)
from fracas.core.errors import quoted

Part = tuple[Node, int, int]
"""A node, and where its text starts and ends."""


class Assembler(Scanner):
    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self.terms: list[tuple[Term, int, int]] = []
        """Terms that have been parsed but not yet collected into an expression."""

    def term(self, term: Term, start: int) -> Term:
        """Record a term that ends at the cursor, and parse any label after it."""
        end = self.at
        if (label := self.label()) is not None:
            if isinstance(term, Pool):
                term = term._replace(label=label)
            elif term.pool:
                term = term._replace(pool=term.pool._replace(label=label))
        self.terms.append((term, start, end))
        return term

    def split(
        self, parts: list[Part], start: int
    ) -> tuple[tuple[Expression, ...], tuple[str, ...]]:
        """Return a term's parts as expressions, and the text around them up to the cursor."""
        expressions = [self.expression(part) for part in reversed(parts)]
        return tuple(reversed(expressions)), self.between(parts, start, self.at)

    def expression(self, part: Part) -> Expression:
        """Build an expression from the last part parsed, removing its terms from `terms`."""
        root, start, end = part
        spans: list[tuple[Term, int, int]] = []
        while self.terms and self.terms[-1][1] >= start:
            spans.append(self.terms.pop())
        spans.reverse()
        pools = tuple(pool for term, _, _ in spans for pool in _pools(term))
        nested = any(isinstance(term, Nested) for term, _, _ in spans)
        between = self.between(spans, start, end)
        return Expression(self.plain[start:end], root, pools, between, *_top_level(root), nested)

    def between(self, parts: Sequence[Part], start: int, end: int) -> tuple[str, ...]:
        edges = [start, *(edge for part in parts for edge in part[1:]), end]
        return tuple(self.plain[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _pools(term: Term) -> list[Pool]:
    if isinstance(term, Pool):
        return [term]
    inner = [pool for part in term.parts for pool in part.pools]
    return [*inner, term.pool] if term.pool else inner


def _top_level(root: Node) -> tuple[int, bool]:
    """Return the sum of top-level constants, and whether everything else is added pools."""
    parts: Sequence[tuple[Operator, Node]] = [("+", root)]
    if isinstance(root, Chain) and root.rest[0][0] in ("+", "-"):
        parts = [("+", root.first), *root.rest]
    flat = sum(node if sign == "+" else -node for sign, node in parts if isinstance(node, int))
    return flat, all(
        isinstance(node, int) or (isinstance(node, Pool) and sign == "+") for sign, node in parts
    )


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
        """Parse a product. A decimal multiplies as an integer; its power of ten divides later."""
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
        """Parse a signed value. Return it with its divisor, a power of ten for a decimal."""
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
        """Parse the comma-separated sums after an opening bracket, and its closing bracket."""
        column = self.at
        closing = "}" if opening == "{" else ")"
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
        name = _FUNCTIONS[opening]
        (first, *others) = values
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
        """Parse a pool's sides and modifiers, starting just after the `d`."""
        dice, start, _ = count
        at = self.at
        pool = Pool("", 0, 6)
        sides = None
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
            pool = pool._replace(sides=sides)
            sides = None
        if sides is not None or not isinstance(dice, int) or dice < 0:
            from fracas.core.dice.sizing import read_sized

            parts = [count, (pool.sides if sides is None else sides, at, self.at)]
            return self.term(read_sized(self, pool, *self.split(parts, start), start), start)
        pool = pool._replace(dice=dice)
        if self.peek().isalpha() or self.peek() == "!":
            from fracas.core.dice.modifiers import read_modifiers

            pool = read_modifiers(self, pool, start)
        return self.term(pool._replace(text=self.plain[start : self.at]), start)
