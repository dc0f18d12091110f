"""Amounts with names, so that the log can say where each came from."""

Terms = tuple[tuple[str, int], ...]
"""(name, amount) pairs, such as ("dazzled", -2) on a roll or ("armor", 10) off damage."""


def total(terms: Terms) -> int:
    points = 0
    for _, amount in terms:
        points += amount
    return points
