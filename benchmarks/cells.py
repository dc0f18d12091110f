"""The rows of the table, in words."""

from measure import Cost

Row = tuple[str, str, str, str]


def time_of(cost: Cost) -> str:
    return f"{cost.seconds * 1000:.0f} ms" if cost.seconds < 1 else f"{cost.seconds:.1f} s"


def ratio(one: float, other: float) -> str:
    """To two significant figures, since the second already moves from run to run."""
    rounded = float(f"{one / other:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def slower(work: str, ours: Cost, peer: str, theirs: Cost) -> Row:
    share = f"{ratio(ours.seconds, theirs.seconds)} of its time"
    return work, time_of(ours), f"{peer}: {time_of(theirs)}", share


def faster(work: str, ours: Cost, peer: str, theirs: Cost) -> Row:
    gain = f"{ratio(theirs.seconds, ours.seconds)} times as fast"
    return work, time_of(ours), f"{peer}: {time_of(theirs)}", gain


def larger(work: str, ours: Cost, peer: str, theirs: Cost) -> Row:
    own, other = (f"{time_of(cost)}, {cost.megabytes:.0f} MB" for cost in (ours, theirs))
    time = ratio(ours.seconds, theirs.seconds)
    memory = ratio(ours.megabytes, theirs.megabytes)
    return work, own, f"{peer}: {other}", f"{time} of its time, {memory} of its memory"
