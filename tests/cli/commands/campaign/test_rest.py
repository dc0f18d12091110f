import pytest

from fracas.core.model.keys.durations import read_duration

from campaigns import GAMES, do, each, refused, said, sheet, start
from support import answer, write

every_game = pytest.mark.parametrize("game", GAMES)
ROUND = {"tnt": 120, "tft": 5, "palladium": 15}
_POOLS = {"tnt": {"wiz": 40, "st": 40}, "tft": {}, "palladium": {"sdc": 40, "ppe": 40, "isp": 40}}


def rested(result):
    return next((it["seconds"], it["rounds"]) for it in result["events"] if it["type"] == "rested")


@pytest.mark.parametrize(
    ("game", "pool", "period", "points"),
    [
        ("tnt", "con", 86_400, 1),
        ("tnt", "st", 600, 1),
        ("tnt", "wiz", 600, 1),
        ("tft", "", 2 * 86_400, 1),
        ("tft", "fatigue", 900, 1),
        ("palladium", "hp", 86_400, 2),
        ("palladium", "sdc", 86_400, 4),
        ("palladium", "ppe", 3600, 5),
        ("palladium", "isp", 3600, 2),
    ],
)
def test_each_rate_counts_all_the_time_that_was_rested(game, pool, period, points):
    write("h.toml", {"system": game, "party": [sheet(game, "Al", 40, **_POOLS[game])]})
    do(f"hurt al 20 --pool {pool}" if pool else "hurt al 20")
    assert "back after" not in said(f"rest {period // points - 1}s")
    assert do("log")["log"][-1]["events"][-1]["seconds"] == 1
    rests = (do(f"rest {time}")["changes"] for time in ("1s", f"{3 * period}s", "36500d"))
    gains = [change["after"] - change["before"] for (change,) in rests]
    assert gains == [1, 3 * points, 19 - 3 * points]


def test_the_rules_replace_a_rate_or_add_one_and_the_absent_rest_too():
    start("tnt", "hurt party 9", "hurt ann 5 --pool arrow", "hurt ann 1 --pool potion", "remove bo")
    result = do("set rules rest.con=3 per 2h rest.arrow=1 per hour", "rest 2h")
    assert each("health", result) == {"Ann": 14, "Bo": 6}
    assert (each("pools", result)["Ann"], each("status", result)["Bo"]) == (
        {"arrow": 3, "potion": 0},
        "away",
    )


def test_the_rate_for_st_heals_wounds_and_leaves_fatigue():
    start("tft", "hurt ann 2", "hurt ann 4 --pool fatigue")
    assert each("health", do("set rules rest.st=1 per 1m", "rest 5m"))["Ann"] == 16


@every_game
def test_poison_runs_for_as_many_rounds_as_the_time_holds(game):
    start(game, "enter cave", "affect ann hurt=1 --name venom --rounds 5")
    assert "rest lets that run its course" in said("remove foes")
    assert each("health", do(f"rest {3 * ROUND[game] - 1}s"))["Ann"] == 18
    result = do("rest")
    assert (each("health", result)["Ann"], each("effects", result)["Ann"]) == (15, [])
    assert rested(result) == (3 * ROUND[game], 3)


def test_after_a_thousand_rounds_effects_only_count_down():
    start("tft", "set ann st=5000", "affect ann hurt=1 --name rot --rounds 3000")
    result = do("affect bo unconscious=true --name sleep --rounds 2000", "rest")
    assert (rested(result), each("health", result)["Ann"]) == ((15_000, 1000), 4000)
    assert (each("effects", result)["Ann"], each("status", result)["Bo"]) == ([], "standing")


def test_whoever_dies_while_away_is_dead():
    start("tft", "affect bo hurt=9 --name venom --rounds 5", "remove bo")
    assert each("status", do("rest 9d"))["Bo"] == "dead"
    assert "Bo" not in said("roster")


def test_the_dying_roll_until_it_is_settled():
    assert each("status", start("tnt", "hurt bo 14"))["Bo"] == "dying"
    result = do("rest --seed 1")
    assert result["rolls"]
    assert each("status", result)["Bo"] in ("dead", "unconscious")


def test_the_fights_effects_end_first():
    state = {"round": 1, "combatants": [{"name": "Al", "effects": {"burn": {"hurt": "5"}}}]}
    write("h.toml", {"system": "tft", "party": [sheet("tft", "Al", 9)], "state": state})
    result = do("rest 1m")
    assert (each("health", result), each("effects", result)) == ({"Al": 9}, {"Al": []})


@pytest.mark.parametrize(
    "line", ["affect bo hurt=1 --name curse", "set bo effects.curse={hurt = 1}"]
)
def test_an_endless_hurt_stops_the_rest_and_the_advice_ends_it(line):
    start("tft", line)
    problem, _, advice = refused("rest 1h").strip().partition(" To end it: ")
    assert problem.endswith("curse hurts Bo in every round, and has no end.")
    assert each("health", do(advice.replace('"', ""), "rest 1h"))["Bo"] == 12


def test_a_bare_number_is_minutes():
    start()
    assert "90 means minutes" in (told := said("rest 90"))
    assert "rests for 1 hour and 30 minutes" in told


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *{"10m": 600, "90 Minutes": 5400, "2h 30m": 9000, "1.5 hrs": 5400, "3d": 259_200}.items(),
        *{"1 week and 2 secs": 604_802, "hour": 3600}.items(),
        *dict.fromkeys(("10ms", "1 month", "1h30", "-5m", "1d6", "h", "1h " * 40)).items(),
    ],
)
def test_times(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize(
    ("time", "message"),
    [
        ("8h", "nobody can rest while both sides stand"),
        ("soon", 'a time such as 10m, 2h, 3d or 2d6 days, not "soon"'),
        ("0", "from 1 second to 36,500 days"),
        ("36501d", "from 1 second to 36,500 days"),
    ],
)
def test_slips(time, message):
    start("tnt", "enter cave")
    assert message in refused(f"rest {time}")


@pytest.mark.parametrize(
    ("lines", "con"),
    [
        (["rest 23h", "hurt ann 5", "rest 1h"], 15),
        (["hurt ann 5", "rest 23h", "rest 1h"], 16),
        (["hurt ann 5", "rest 23h", "enter cave", "leave", "rest 1h"], 16),
        (["hurt ann 5", "rest 23h", "heal ann all", "hurt ann 5", "rest 1h"], 15),
        (["hurt bo 5", "rest 23h", "hurt ann 5", "rest 1h"], 15),
        (["hurt ann 9 --pool st", "rest 23h", "hurt ann 5", "rest 1h"], 15),
        (["hurt ann 1", "rest 47h", "hurt ann 5", "rest 1h"], 15),
    ],
)
def test_time_counts_for_a_pool_only_while_it_is_short(lines, con):
    assert each("con", start("tnt", *lines))["Ann"] == con


@pytest.mark.parametrize(
    ("lines", "status", "hp"),
    [
        (["rest 9h"], "unconscious", 0),
        (["rest 9h", "rest 1h"], "dead", 0),
        (["rest 9h", "enter cave", "leave", "rest 1h"], "dead", 0),
        (["rest 9h", "heal ann 1", "hurt ann 1", "rest 9h"], "unconscious", 0),
        (["rest 9h", "heal ann 1", "rest 1d"], "standing", 3),
        (["rest 4d"], "dead", 0),
    ],
)
def test_rest_heals_no_coma_and_kills_after_pe_hours(lines, status, hp):
    ann = start("palladium", "hurt ann 20", *lines)["combatants"]["Ann"]
    assert (ann["status"], ann["hp"]) == (status, hp)


def test_foes_recover_for_as_long_as_the_party_has_rested_since_it_left():
    start("tnt", "rest 5d", "enter lair", "hurt troll 9", "hurt troll 5 --pool st", "leave")
    assert each("con", do("enter lair", "leave", "rest 3d", "enter lair"))["Troll"] == 34
    assert do("show")["combatants"]["Troll"]["pools"] == {}


def test_a_foe_left_asleep_is_awake_on_a_return_but_a_curse_stays():
    lull = 'actions.lull={kind="item",effect.unconscious=true}'
    start("tft", "enter cave")
    answer(["set", "h.toml", "ann", lull])
    do("affect rat2 dx=-1 --name curse", "order bo pass", "order foes pass")
    assert each("status", do("round -w --do ann=lull"))["Rat 1"] == "unconscious"
    back = do("leave", "enter cave")
    assert each("status", back)["Rat 1"] == "standing"
    assert each("effects", back)["Rat 2"] == [{"name": "curse", "rounds": None}]


def test_a_foe_regenerates_while_the_party_rests_elsewhere():
    start("tnt", "enter lair", "set troll effects.knit.heal=2", "hurt troll 30", "leave")
    assert each("con", do("rest 10m", "enter lair"))["Troll"] == 20


def test_a_foe_is_paid_for_once_though_it_wakes_and_is_beaten_again():
    start("tnt", "enter cave", "hurt rat1 5")
    assert each("ap", do("leave"))["Ann"] == 10
    assert each("ap", do("rest 9d", "enter cave", "hurt foes 20"))["Ann"] == 20
