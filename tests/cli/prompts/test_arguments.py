import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas.cli.prompts.arguments import split_arguments
from fracas.core.errors import FracasError


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fracas  hurt e.toml 'Red Jarl' 3", "hurt|e.toml|Red Jarl|3"),
        ("round e --do Bo=cast:'Red Jarl' -o'my file'", "round|e|--do|Bo=cast:Red Jarl|-omy file"),
        (
            "round e --do D'Arcy=parry --do O'Neil=pass",
            "round|e|--do|D'Arcy=parry|--do|O'Neil=pass",
        ),
        (r'hurt e "Imp \"Red\"" Us\' ""', 'hurt|e|Imp "Red"|Us\'|'),
        (r"show rooms\cave.toml --party ..\é.toml", r"show|rooms\cave.toml|--party|..\é.toml"),
        (r'show "C:\my games\new.toml"', r"show|C:\my games\new.toml"),
        ("roll 2d6 # Wren's attack on Bo's foe", "roll|2d6|#|Wren's|attack|on|Bo's|foe"),
        ("roll 2d6#orcs' camp, elves' tree", "roll|2d6#orcs'|camp,|elves'|tree"),
        ("fracas odds d6 # 'tis Bo's 6\" nail", "odds|d6|#|'tis|Bo's|6\"|nail"),
        ("roll 2d6 # 'the gate' --seed 4", "roll|2d6|#|the gate|--seed|4"),
        ("sr 13 # the orcs' trap", "sr|13"),
        ("sr 13 #trap", "sr|13"),
        ("hurt e #2 '#' a#b --seed #x", "hurt|e|#2|#|a#b|--seed|#x"),
    ],
)
def test_a_line_is_split_as_its_writer_meant(line, words, windows):
    assert split_arguments(line, windows=windows) == words.split("|")


def test_a_backslash_before_a_sign_is_an_escape_except_on_windows():
    assert split_arguments(r"2d6\*3 Red\ Jarl a\\b", windows=False) == ["2d6*3", "Red Jarl", r"a\b"]
    line = r"rooms\*.toml \\nas\games\ x"
    assert split_arguments(line, windows=True) == line.split()


@given(st.lists(st.text("ab1 '\"\\#-\t", max_size=6), max_size=4), st.booleans())
def test_what_a_program_has_quoted_comes_back_whole(words, windows):
    assert split_arguments(shlex.join(["sr", *words]), windows=windows) == ["sr", *words]


def test_an_open_quote_is_refused_with_its_column():
    with pytest.raises(FracasError, match='the " in column 6 is never closed'):
        split_arguments('show "my file')
