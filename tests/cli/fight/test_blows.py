"""The events of one blow are told together."""

import re

import pytest

from support import answer, run, write

ANN = {"name": "Ann", "hp": 30, "damage": "axe 2d6", "attacks": 1, "strike": 2}
BO = {"name": "Bo", "hp": 30, "sdc": 5, "damage": 1, "parry": 1, "orders": "pass"}


def palladium(ann=(), foes=(BO,)):
    tree = {"party": [ANN | dict(ann)], "foes": list(foes)}
    write("e.toml", {"system": "palladium", "rules": {"initiative": "party"}, **tree})


def told(line):
    """The lines of a round, between its heading and its table."""
    ran = run(line)
    assert ran.code == 0, ran.err
    return [row.strip() for row in ran.out.partition("\n\n")[0].splitlines()[1:]]


@pytest.mark.parametrize(
    ("faces", "lines"),
    [
        ("2", ["[2] +2 = 4, missed (needs 5)"]),
        ("10,11", ["[10] +2 = 12; parried [11] +1 = 12"]),
        (
            "10,10,3,6,12",
            [
                "[10] +2 = 12; parry fails [10] +1 = 11; damage [3 6] = 9;",
                "impact halved [12]; Bo takes 4: SDC 5 -> 1",
            ],
        ),
    ],
)
def test_an_exchange_is_one_line_or_two(faces, lines):
    palladium()
    first, *rest = lines
    assert told(f"round e.toml --dice {faces}")[2:] == [
        f"0s  Ann strikes at Bo with axe: {first}",
        *rest,
    ]


def test_an_effect_that_hurts_is_no_part_of_the_blow_before_it():
    palladium(foes=[BO | {"orders": "no-defense", "attacks": 1}])
    assert run("affect e.toml ann hurt=1d4 --name poison").code == 0
    assert told("round e.toml --dice 2,2,3")[-1] == (
        "Ann rolls poison damage: [3] = 3; takes 3: HP 30 -> 27"
    )


def test_the_same_news_of_several_is_told_once():
    foes = [BO, BO | {"name": "Imp", "count": 2, "arrives": 2}]
    palladium(foes=foes)
    run("round e.toml -w --dice 2")
    assert told("round e.toml --dice 2")[0] == "Imp 1 arrives; Imp 2 too"


def test_the_order_of_acting_keeps_names_and_numbers_apart():
    goblins = {"name": "Goblin", "count": 2, "st": 9, "dx": 9, "weapon": "1d", "orders": "pass"}
    party = [goblins | {"name": "Ash", "count": 1, "dx": 12}]
    write("e.toml", {"system": "tft", "party": party, "foes": [goblins]})
    assert told("round e.toml -w --dice 3,4")[0] == "Order: Ash, Goblin 2, Goblin 1; adjDX 12, 9, 9"
    assert "Order: Ash, Goblin 2, Goblin 1; adjDX 12, 9 [4], 9 [3]" in run("log e.toml").out


def test_the_table_tells_wounds_from_fatigue():
    printed = run("fight @watchtower --seed 7").out
    assert "ST 2/12 (10 fatigue) " in printed
    assert "ST 2/11 (6 wounds, 3 fatigue) " in printed


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("example", ["mire", "watchtower", "ossuary"])
def test_every_die_is_shown_within_100_columns_and_the_log_agrees(example, seed):
    write("e.toml", run(f"examples {example}").out)
    rolls = answer(f"fight e.toml --seed {seed}")["rolls"]
    printed = run(f"fight e.toml --seed {seed} -w").out.rpartition("\n\n  Name ")[0]
    # Palladium gives initiative as totals, and only the log has the dice that settle ties.
    seen = [roll for roll in rolls if not roll["label"].endswith(("initiative", "tie for order"))]
    thrown = [face for roll in seen for face in roll["faces"]]
    shown = re.findall(r"\d+", " ".join(re.findall(r"\[([\d\s]+)\]", printed)))
    assert sorted(map(int, shown)) == sorted(thrown)
    assert max(map(len, printed.splitlines())) <= 100
    logged = run("log e.toml").out
    rows = [row for row in printed.splitlines() if not re.match(r" +(Order|Initiative):|\S", row)]
    assert [row for row in rows if row not in logged] == []


def test_a_live_round_tells_what_has_happened_before_each_question():
    palladium()
    asked = run("round e.toml --ask-all", "10\n10\n3 6\n12\n").err.splitlines()
    story = [row.strip() for row in asked if not row.startswith(("Type", "A d20", "Rolls may"))]
    start = story.index("0s  Ann strikes at Bo with axe: [10] +2 = 12")
    assert [row.partition(" (1d20")[0] for row in story[start + 1 :][:6]] == [
        "Bo: parry, needs 11 or more",
        "parry fails [10] +1 = 11",
        "Ann: damage (2d6)? 3 6",
        "damage [3 6] = 9",
        "Bo: roll with impact, needs 12 or more",
        "impact halved [12]; Bo takes 4: SDC 5 -> 1",
    ]
