"""The rules by which `make mutants` leaves out the mutants that cannot change a result."""

import os
import re
from itertools import product
from operator import eq, ge, gt, le, lt, ne
from pathlib import Path

from mypy.build import build
from mypy.checkexpr import try_getting_literal
from mypy.main import process_options
from mypy.nodes import ComparisonExpr
from mypy.server.subexpr import get_subexpressions
from mypy.types import (
    AnyType,
    Instance,
    LiteralType,
    NoneType,
    flatten_nested_unions,
    get_proper_type,
)

COMPARISONS = dict(Eq=eq, Is=eq, NotEq=ne, IsNot=ne, Lt=lt, LtE=le, Gt=gt, GtE=ge)


def without_equivalents(mutants):
    operands = operand_types()
    return [
        it
        for it in mutants
        if not (in_a_type(it.node) or is_no_computation(it) or compares_alike(it, operands))
    ]


def is_no_computation(mutant):
    """Whether it takes away a cache, or changes a `*` or `**` that is syntax and no operator."""
    node = mutant.node
    if node.type == "decorator":
        return re.fullmatch(r"@(cache|lru_cache\b.*)", node.get_code(False).strip())
    return node in ("*", "**") and node.parent.type in ("parameters", "dictorsetmaker")


def compares_alike(mutant, operands):
    """Whether the new comparison agrees with the old on every value that the types allow."""
    kind, *names = type(mutant.operator).__name__.split("_")
    node = mutant.node
    if kind != "ReplaceComparisonOperator" or len(node.children) != 3:
        return False
    types = operands.get((mutant.path, *node.end_pos))
    if types is None:
        return False
    old, new = (COMPARISONS[name] for name in names)
    values = [literals(it) for it in types]
    if old is new:
        # Python keeps one copy of a constant that is a plain word, but not of "all-out".
        word = any(side and all(str(it).isidentifier() for it in side) for side in values)
        constant = all(side or type(it) is AnyType for side, it in zip(values, types, strict=True))
        return (word and constant) or all(map(equals_only_itself, types))
    try:
        return all(values) and all(old(*pair) == new(*pair) for pair in product(*values))
    except TypeError:
        return False


def operand_types():
    """Ask mypy for the types on both sides of each comparison, by the place where it ends."""
    sources, options = process_options([f"--cache-dir={os.devnull}"])
    options.export_types = options.preserve_asts = True
    built = build(sources, options)
    return {
        (Path(file.path).resolve(), it.end_line, it.end_column): [
            built.types.get(side) for side in it.operands
        ]
        for name, file in built.files.items()
        if name.startswith("fracas.")
        for it in get_subexpressions(file)
        if isinstance(it, ComparisonExpr)
    }


def literals(kind):
    """List the values of a `Literal` type, or return None for any other type."""
    members = [try_getting_literal(it) for it in flatten_nested_unions([kind])]
    if all(type(it) in (LiteralType, NoneType) for it in members):
        return [getattr(it, "value", None) for it in members]
    return None


def equals_only_itself(kind):
    kind = get_proper_type(kind)
    return type(kind) is Instance and kind.type.get_method("__eq__").info.name == "object"


def in_a_type(node):
    """Whether it is in an annotation or a `Protocol`, which only mypy reads.

    A call in an annotation is no type: it declares a key's range, which is a rule.
    """
    owner = node.search_ancestor("classdef")
    if owner and re.match(r"class \w+\(Protocol\b", owner.get_code(False)):
        return True
    while node.parent and not (node.type == "trailer" and node.children[0] == "("):
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("annassign", "tfpdef")):
            return True
        node = node.parent
    return False
