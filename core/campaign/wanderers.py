"""A rest that wandering monsters may cut short."""

from fracas.core.campaign.newcomers import add_groups
from fracas.core.campaign.resting import refuse_rest_in_a_fight, rest
from fracas.core.campaign.scene import Scene
from fracas.core.campaign.sheet_library import SheetLibrary
from fracas.core.campaign.wanted import Wanted, roll_for_newcomers
from fracas.core.errors import FracasError
from fracas.core.loading.tables import gather_tables
from fracas.core.model.keys.durations import duration_words
from fracas.core.model.random_tables import find_table

MAX_CHECKS = 1000


def rest_with_checks(scene: Scene, seconds: int, table: str, period: int) -> list[str]:
    """Rest, and roll on a table after each period until a row brings somebody. Return their names.

    The table is rolled first, since it says how long the rest is.
    """
    refuse_rest_in_a_fight(scene)
    if seconds // period > MAX_CHECKS:
        raise FracasError(f"a rest has at most {MAX_CHECKS:,} checks: check less often")
    library = SheetLibrary(scene.sheets, scene.files)
    tables = gather_tables(library.documents)
    wanted = Wanted(None, None, find_table(tables, table).name, [])
    if period > seconds:
        scene.notes.append(
            f"warning: the rest is shorter than {duration_words(period)}, so there is no check."
        )
    for passed in range(period, seconds + 1, period):
        if groups := roll_for_newcomers(scene, library, tables, wanted):
            rest(scene, passed)
            scene.notes += library.dropped
            return add_groups(scene, groups, library.entries)
    rest(scene, seconds)
    return []
