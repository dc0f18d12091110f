import pytest

from support import answer, refusal, run, subset, write

TNT = """
system = "tnt"
party = [
  { name = "Ann", class = "warrior", con = 20, armor = 3, adds = 0, weapon = "0d", pools.oil = 2 },
  { name = "Bo", con = 20, st = 14, wiz = 9, armor = 1, adds = 0, weapon = "0d", wounds = 4 },
]
foes = [{ name = "Imp", count = 3, mr = 12 }, { name = "Late", mr = 6, arrives = 2 }]
"""
TFT = """
system = "tft"
party = [{ name = "Ann", st = 20, dx = 12, weapon = "2d", armor = 2, shield = 1 }]
"""
PALLADIUM = """
system = "palladium"
[[party]]
name = "Ann"
hp = 20
sdc = 10
pe = 10
ar = 12
asdc = 6
ppe = 30
damage = "1d6"
actions.balm = { kind = "item", on = "self", heal = 4 }
"""
RIFTS = """
system = "rifts"
party = [{ name = "Ann", hp = 20, sdc = 300, mdc = 8, damage = "1d6" }]
foes = [{ name = "Wyrm", mdc = 50, damage = "1d6 M.D." }]
"""


def after(sheets, *lines):
    """Everybody, as a later command finds them."""
    write("e.toml", sheets)
    for line in lines:
        command, _, rest = line.partition(" ")
        answer(f"{command} e.toml {rest}")
    return answer("show e.toml")["combatants"]


def health(sheets, *lines):
    return [each["health"] for each in after(sheets, *lines).values()]


@pytest.mark.parametrize(
    ("lines", "want"),
    [
        (["hurt party 2"], [18, 14, 12, 12, 12, 6]),
        (["hurt FOES 2"], [20, 16, 10, 10, 10, 6]),
        (["hurt 'imp2, an,' 2"], [18, 16, 12, 10, 12, 6]),
        (["hurt bo,party,ann 1d6 --dice 1,5"], [19, 11, 12, 12, 12, 6]),
        (["hurt imp2 12", "hurt imp 1d6 --dice 1,2"], [20, 16, 11, 0, 10, 6]),
        (["hurt imp2 12", "hurt imp 3", "heal foes all"], [20, 16, 12, 0, 12, 6]),
        (["hurt late 2"], [20, 16, 12, 12, 12, 4]),
        (["hurt party 7 --armor"], [19, 10, 12, 12, 12, 6]),
        (["hurt party 1 --armour"], [20, 16, 12, 12, 12, 6]),
        (["hurt ann 2+3 --dice 1,1"], [15, 16, 12, 12, 12, 6]),
        (["hurt ann 1d6-3 --dice 1"], [20, 16, 12, 12, 12, 6]),
        (["hurt ann 5", "heal party 1d6 --dice 2,6"], [17, 20, 12, 12, 12, 6]),
        (["hurt party 2", "undo"], [20, 16, 12, 12, 12, 6]),
    ],
)
def test_who_is_reached_and_by_how_much(lines, want):
    assert health(TNT, *lines) == want


def test_a_name_that_holds_a_comma_or_starts_like_a_side_still_names_one():
    sheets = TNT.replace('"Ann"', '"Partygoer"').replace('"Bo"', '"Imp, the Good"')
    assert health(sheets, "hurt party 1", "hurt 'imp, the' 2")[:3] == [19, 14, 12]


@pytest.mark.parametrize(
    ("sheets", "lines", "want"),
    [
        (TNT, ["hurt party 5 --pool oil"], {"con": 20, "pools": {"oil": 0}}),
        (TNT, ["hurt ann 5 --pool OIL", "heal ann 1 --pool oil"], {"pools": {"oil": 1}}),
        (TNT, ["hurt ann 1 --pool oil", "heal ann all"], {"pools": {"oil": 1}}),
        (TNT, ["hurt ann 1 --pool oil", "heal ann 9 --pool oil"], {"pools": {"oil": 2}}),
        (TFT, ["hurt ann 12 --armor"], {"st": 11, "conditions": []}),
        (TFT, ["hurt ann 3 --pool st", "hurt ann 2", "heal ann 9"], {"st": 17}),
        (TFT, ["hurt ann 3 --pool fatigue", "hurt ann 2", "heal ann 9 --pool fatigue"], {"st": 18}),
        (TFT, ["hurt ann 3 --pool st", "hurt ann 2", "heal ann 4 --pool st"], {"st": 19}),
        (TFT, ["hurt ann 3 --pool st", "hurt ann 2", "heal ann all"], {"st": 20}),
        (PALLADIUM, ["hurt ann 12"], {"asdc": 6, "sdc": 0, "hp": 18}),
        (PALLADIUM, ["hurt ann 6 --armor"], {"asdc": 0, "sdc": 10}),
        (PALLADIUM, ["hurt ann 7 --armor", "heal ann all"], {"asdc": 0, "sdc": 10}),
        (PALLADIUM, ["hurt ann 7 --armor", "heal ann 2 --pool asdc"], {"asdc": 2, "sdc": 9}),
        (PALLADIUM, ["hurt ann 12 --pool sdc"], {"sdc": 0, "hp": 20}),
        (PALLADIUM, ["hurt ann 3 --pool hp", "hurt ann 4"], {"sdc": 6, "hp": 17}),
        (PALLADIUM, ["hurt ann 3 --pool hp", "hurt ann 11"], {"sdc": 0, "hp": 16}),
        (PALLADIUM, ["hurt ann 15", "heal ann all --pool sdc"], {"sdc": 10, "hp": 15}),
        (PALLADIUM, ["hurt ann 15", "heal ann all --pool hp"], {"sdc": 0, "hp": 20}),
        (PALLADIUM, ["hurt ann 15", "heal ann 4 --pool sdc", "heal ann 6"], {"sdc": 5, "hp": 20}),
        (PALLADIUM, ["hurt ann 15", "heal ann 4 --pool sdc", "use ann balm"], {"sdc": 4, "hp": 19}),
        (PALLADIUM, ["hurt ann 20 --pool hp"], {"sdc": 10, "status": "unconscious"}),
        (PALLADIUM, ["hurt ann 9 --pool P.P.E."], {"pools": {"ppe": 21}}),
        (RIFTS, ["hurt ann 20 --armor"], {"mdc": 0, "sdc": 300}),
        (RIFTS, ["hurt ann 1d6 --armor --dice 5"], {"mdc": 8, "sdc": 300}),
        (RIFTS, ["hurt ann '1d6 M.D.' --armor --dice 5"], {"mdc": 3, "sdc": 300}),
        (RIFTS, ["hurt ann '1d6 M.D.' --dice 2"], {"mdc": 8, "sdc": 100}),
        (RIFTS, ["hurt ann 99 --pool mdc", "heal ann 3 --pool mdc"], {"mdc": 3}),
    ],
)
def test_armour_and_pools(sheets, lines, want):
    assert subset(after(sheets, *lines)["Ann"], want) == want


def test_a_mega_damage_creature_takes_a_bare_number_but_no_plain_dice():
    lines = ("hurt wyrm 1d6 --dice 6", "hurt wyrm 5", "heal wyrm 1 --pool mdc")
    assert health(RIFTS, *lines) == [20, 46]


def test_rest_brings_back_what_spells_cost():
    assert after(TNT, "hurt bo 3 --pool st", "hurt bo 99 --pool wiz")["Bo"]["pools"] == {
        "st": 11,
        "wiz": 0,
    }
    answer("heal e.toml party all")
    assert [it["before"] for it in answer("hurt e.toml bo 0 --pool wiz")["changes"]] == [9]
    assert [it["before"] for it in answer("hurt e.toml bo 0 --pool st")["changes"]] == [14]


def test_sdc_that_came_back_first_goes_on_to_the_next_room():
    after(PALLADIUM, "hurt ann 15", "heal ann 4 --pool sdc")
    write("b.toml", {"system": "palladium", "foes": [{"name": "Rat", "hp": 2, "damage": "1"}]})
    ann = answer("show b.toml --party e.toml")["combatants"]["Ann"]
    assert (ann["sdc"], ann["hp"]) == (4, 15)


def test_a_win_by_hand_pays_once():
    assert after(TNT, "hurt foes,late 99", "hurt ann 1")["Ann"]["ap"] == 21
    assert run("show e.toml").out.endswith("Adventure points: Ann 21, Bo 21.\n")


def test_the_json_has_changes_dice_and_damage():
    write("e.toml", TNT)
    found = answer("hurt e.toml ann,imp1 4d6 --armor --dice 1,2,2,2,6,6,6,6")
    assert found["changes"] == [
        {"name": "Ann", "pool": "con", "before": 20, "after": 19},
        {"name": "Imp 1", "pool": "mr", "before": 12, "after": 0},
    ]
    assert [roll["label"] for roll in found["rolls"]] == ["Ann: damage", "Imp 1: damage"]
    assert [it["amount"] for it in found["events"] if it["type"] == "damage"] == [1, 12]
    assert found["events"][-1]["text"] == "Imp 1: is dead"


def test_the_text_shows_the_working():
    write("e.toml", TNT)
    said = run("hurt e.toml ann 2d6 --armor --dice 4,5").out
    assert said.startswith("Ann: [4 5] = 9 damage - 6 armour: CON 20 -> 17.\n\n")


def test_undo_rerolls_nothing_once_the_fight_has_a_seed():
    after(TNT, "round -w --do party,foes=pass --seed 1")
    first, second = (answer("heal e.toml bo 9d6")["rolls"] for _ in range(2))
    answer("undo e.toml")
    assert first != second == answer("heal e.toml bo 9d6")["rolls"]


def test_dice_can_be_typed():
    write("e.toml", TNT)
    assert answer("hurt e.toml ann 2d6 --ask", "3 4\n")["changes"][0]["after"] == 13


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("hurt e.toml ann -3", "whole number from 0"),
        ("hurt e.toml ann 1000001", "1,000,000"),
        ("hurt e.toml ann 1d1*1000000*1000000", "limit"),
        ("hurt e.toml ann all", "amount"),
        ("hurt e.toml ann,zed 1", '"zed"'),
        ("hurt e.toml , 1", "nobody"),
        ("hurt e.toml ann,bo 1 --pool wiz", "for Ann"),
        ("heal e.toml party 1 --pool oyl", '"oil"'),
        ("hurt e.toml ann 1 --pool oil --armor", "--armor"),
        ("hurt e.toml party 1d6 --dice 1", "too few"),
        ("hurt e.toml ann 1d6 --dice 1,2", "too many"),
        ("heal e.toml imp 1", "dead, fled, absent or away"),
        ("heal e.toml bo,imp1 1", "Imp 1 is dead"),
    ],
)
def test_a_refusal_changes_nothing(line, says):
    before = after(TNT, "hurt imp 12")
    assert says in refusal(line)
    assert answer("show e.toml")["combatants"] == before


def test_a_name_with_a_comma_can_be_one_of_several():
    party = [{"name": name, "con": 9, "weapon": "1d"} for name in ("Grim, the Elder", "Thea", "Bo")]
    write("r.toml", {"system": "tnt", "party": party})
    changes = answer(["hurt", "r.toml", "bo,grim, the elder", "2"])["changes"]
    assert [each["name"] for each in changes] == ["Grim, the Elder", "Bo"]


def test_a_word_is_no_amount_but_for_a_full_rest():
    write("r.toml", {"system": "tnt", "party": [{"name": "Bo", "con": 9, "weapon": "1d"}]})
    assert 'a number or dice such as 2d6, not "all"' in refusal("hurt r.toml bo all")
    run("hurt r.toml bo 4")
    assert answer("heal r.toml bo full")["combatants"]["Bo"]["health"] == 9


def test_worn_armour_is_named_as_in_the_table():
    knight = {"name": "Bo", "hp": 9, "attacks": 2, "damage": "1d6", "ar": 12, "asdc": 20}
    write("r.toml", {"system": "palladium", "party": [knight]})
    assert "Bo: ASDC 20 -> 16." in run("hurt r.toml bo 4 --armor").out
