import errno
import json
import os
import tomllib

import jsonschema
import pytest

from fracas.core.games import GAMES

from support import DUEL, ROOT, answer, refusal, run, write

EXAMPLES = sorted(ROOT.glob("encounters/*.toml"))
SCHEMA = json.loads((ROOT / "encounters/encounter.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
FAULTY = 'system = "tnt"\n[[party]]\nname = "Bo"\ncon = 9\narmr = 3\nweapon = "3d+"\n'


def codes(line):
    return [finding["code"] for finding in answer(line)["findings"]]


def test_every_fault_in_one_run_in_three_formats():
    write("a,b.toml", FAULTY + 'orders = "50%"')
    text = run("check .")
    assert (text.code, len(text.out.splitlines())) == (1, 3)
    assert text.out.startswith(
        'a,b.toml:5:1: error: unknown key "armr" for Bo. Did you mean "armor"? [unknown-key]\n'
    )
    assert run("check . --format json").json["findings"][1]["column"] == 10
    last = run("check . --format github").out.splitlines()[-1]
    assert last.startswith("::error file=a%2Cb.toml,line=7,col=10,title=bad-order::")
    assert '"50%25"' in last


def test_a_folder_search_skips_what_is_no_encounter():
    write("a/e.toml", DUEL)
    run("hurt a/e.toml bo 1")
    write(".hidden/e.toml", FAULTY)
    write("pyproject.toml", "[project]\n")
    assert (answer("check")["files"], codes("check . a")) == ([os.path.join("a", "e.toml")], [])
    write("broken.toml", "[project")
    assert codes("check .") == ["syntax"]


@pytest.mark.parametrize("path", [".", "gone.toml"])
def test_nothing_to_check_is_not_a_pass(path):
    assert path in refusal(f"check {path}")


def test_a_fault_in_a_shared_roster_is_reported_once_in_the_roster():
    write("heroes.toml", FAULTY)
    for room in ("rooms/a.toml", "rooms/b.toml"):
        write(room, DUEL | {"party": "../heroes.toml"})
    assert [finding["path"] for finding in answer("check .")["findings"]] == ["heroes.toml"] * 2


@pytest.mark.parametrize(
    ("system", "sheet", "change"),
    [
        ("tnt", {"con": 9, "weapon": "2d", "armor": 10}, {"armor": 9}),
        ("tnt", {"con": 9, "weapon": "2d", "armor": 10, "iq": 9}, {"orders": "cast"}),
        ("tft", {"st": 9, "dx": 9, "weapon": "1d", "armor": 18}, {"armor": 17}),
        ("palladium", {"hp": 9, "damage": "1d6", "orders": "pass"}, {"orders": "strike"}),
    ],
)
def test_a_stalemate_is_a_warning(system, sheet, change):
    tree = {"system": system, "party": [{"name": "A", **sheet}], "foes": [{"name": "B", **sheet}]}
    write("e.toml", tree)
    assert (codes("check e.toml"), run("check e.toml").code) == (["stalemate"], 0)
    assert run("check e.toml --strict").code == 1
    write("e.toml", tree | {"foes": [{"name": "B", **sheet, **change}]})
    assert codes("check e.toml") == []


def test_expect_gives_the_measured_value_and_never_flickers():
    expect = {"win_rate": [0.5, 0.9], "duration": [1, 9], "death_rate": [0, 0.01], "fights": 200}
    write("e.toml", DUEL | {"expect": expect})
    first = run("check e.toml")
    assert "win_rate is 0 over 200 fights, not 0.5 to 0.9" in first.out
    assert (first, codes("check e.toml")) == (run("check e.toml --jobs 2"), ["expect"] * 2)
    assert codes("check e.toml --no-expect") == []


def test_one_side_is_valid_but_its_expectation_needs_a_party():
    room = {"system": "tnt", "foes": [{"name": "Rat", "mr": 1}]}
    write("heroes.toml", {"system": "tnt", "party": [DUEL["party"][0] | {"orders": "subdue:Rat"}]})
    write("room.toml", room | {"expect": {"win_rate": [0.99, 1], "fights": 50}})
    assert codes("check heroes.toml") == []
    assert "--party" in run("check room.toml").out
    assert codes("check room.toml --party heroes.toml") == []


@pytest.mark.parametrize("game", GAMES)
def test_a_starter_passes_and_replaces_nothing(game):
    assert run(f"new {game} e.toml").code == 0
    assert run("check e.toml --strict").code == 0
    VALIDATOR.validate(tomllib.loads(run(f"new {game}").out))
    assert "exists" in refusal(f"new {game} e.toml")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_schema_accepts_each_example_which_has_an_expectation(path):
    tree = tomllib.loads(path.read_text(encoding="utf-8"))
    VALIDATOR.validate(tree)
    VALIDATOR.validate(answer(f"round @{path.stem}")["encounter"])
    assert "win_rate" in tree["expect"]


@pytest.mark.parametrize("foe", [{"mr": -1}, {"mr": "big"}, {"mr": 9, "hp": 9}])
def test_the_schema_rejects_what_the_loader_does(foe):
    with pytest.raises(jsonschema.ValidationError):
        VALIDATOR.validate(DUEL | {"foes": [{"name": "Orc", **foe}]})


def test_the_schema_points_at_the_faulty_key_in_any_game():
    tree = {
        "system": "palladium",
        "party": {"name": "A", "mr": 1},
        "foes": [{"name": "B", "hp": 0}],
    }
    errors = VALIDATOR.iter_errors(tree)
    assert [list(error.absolute_path) for error in errors] == [["party"], ["foes", 0, "hp"]]


def test_the_schema_names_each_key_where_an_editor_looks():
    assert "allOf" not in SCHEMA
    assert {"spite", "critical_parry", "ambush"} < set(SCHEMA["properties"]["rules"]["properties"])
    assert SCHEMA["properties"]["foes"]["items"] == {"$ref": "#/definitions/hints"}
    assert {"mr", "dx", "hp"} < set(SCHEMA["definitions"]["hints"]["properties"])


def test_the_committed_schema_is_valid_and_current():
    jsonschema.validators.validator_for(SCHEMA).check_schema(SCHEMA)
    assert json.loads(run("schema").out) == SCHEMA, "run make docs"


def test_the_examples_use_every_trick():
    orders = " ".join(path.read_text(encoding="utf-8") for path in EXAMPLES)
    tricks = "parry all-out called-shot soak roll-with-punch killing-blow mess-with-mage first-aid"
    assert [trick for trick in [*tricks.split(), "subdue"] if trick not in orders] == []


def test_what_cannot_be_read_is_a_finding_and_the_rest_is_checked(monkeypatch):
    for name in ("a.toml", "shut/b.toml"):
        write(name, DUEL)
    write("z.toml", DUEL | {"titel": "x"})

    def refusing(real, name):
        def call(path, *rest, **options):
            if str(path).endswith(name):
                raise PermissionError(errno.EACCES, "Permission denied", path)
            return real(path, *rest, **options)

        return call

    # Permissions would not stop a test that is run as root.
    monkeypatch.setattr("os.scandir", refusing(os.scandir, "shut"))
    monkeypatch.setattr("builtins.open", refusing(open, "a.toml"))
    found = [(it["path"], it["code"]) for it in answer("check")["findings"]]
    assert found == [("a.toml", "unreadable"), ("shut", "unreadable"), ("z.toml", "unknown-key")]
    assert run("check shut").code == 1


def test_json_has_the_balance_of_each_expectation_met_or_not():
    for name, wanted in {"met.toml": [0, 1], "missed.toml": [0.9, 1]}.items():
        write(name, DUEL | {"expect": {"win_rate": wanted, "fights": 50}})
    write("none.toml", DUEL)
    simulated = answer("simulate none.toml -n 50 --seed expect")
    figures = {key: simulated[key] for key in ("win_rate", "death_rate")}
    figures["duration"] = simulated["duration"]["mean"]
    assert answer("check")["balance"] == {"met.toml": figures, "missed.toml": figures}
    assert answer("check --no-expect")["balance"] == {}


def test_set_changes_what_is_held_to_the_expectation():
    assert run("check @duel").code == 0
    assert "win_rate" in run("check @duel --set isaura.st=40").out


@pytest.mark.parametrize(
    "text",
    [
        '[rules]\nedition = "5.5"',
        'title = "Ours"\n[Rules]\ncritical_parry = "disarm"\nedition = "legacy"',
        '[rules]\nfrom = "base.toml"\nmax_rounds = 9',
        "[rules]",
        'system = "tft"\n[rules]\nedition = "legacy"',
    ],
)
def test_a_file_of_house_rules_passes(text):
    write("base.toml", {"system": "palladium", "rules": {"timing": "chart"}})
    write("house.toml", text)
    checked = answer("check house.toml")
    assert (checked["files"], checked["findings"]) == (["house.toml"], [])


@pytest.mark.parametrize(
    ("rules", "line", "says"),
    [
        ('critcal_parry = "both"', 2, 'Did you mean "critical_parry"?'),
        ('timing = "never"', 2, "chart"),
        ('critical_parry = "both"\nedition = "5.5"', 3, "legacy"),
        ('spite = true\nedition = "7"\ntiming = "chart"', 4, 'unknown key "timing"'),
        ("max_rounds = 0", 2, "max_rounds"),
        ('from = "gone.toml"', 2, "gone.toml"),
        ('from = "house.toml"', 2, "loop"),
        ("[rulez]", 2, "rulez"),
    ],
)
def test_house_rules_are_held_to_the_game_that_they_fit_best(rules, line, says):
    write("house.toml", f"[rules]\n{rules}")
    (finding,) = answer("check house.toml")["findings"]
    assert (finding["line"], says in finding["message"]) == (line, True), finding


def test_a_folder_search_leaves_the_rules_of_other_tools_alone():
    write("e.toml", DUEL)
    write("linter.toml", {"rules": {"unused-import": "warn"}})
    assert (answer("check")["files"], codes("check")) == (["e.toml"], [])


def test_rules_do_not_excuse_an_encounter_from_naming_its_game():
    write("e.toml", {"rules": {"edition": "7"}, "foes": DUEL["foes"]})
    assert codes("check e.toml") == ["missing-key"]
