import pytest

from fracas.core.dice.notation import parse_rolls
from fracas.core.errors import DiceError


@pytest.mark.parametrize("split", [str.split, lambda typed: [typed]], ids=["words", "quoted"])
@pytest.mark.parametrize(
    ("typed", "says", "column"),
    [
        ("1d20+5 DC 15", "write '1d20+5>=15'", 8),
        ("1d20 dc15", "write '1d20>=15'", 6),
        ("d8, 1d20 vs. AC 12", "write 'd8, 1d20>=12'", 10),
        ("1d20+2 Con Save", "write '1d20+2 # Con Save'", 8),
        ("1d20 Dex save", "write '1d20 # Dex save'", 6),
        ("2d6 damage", "write '2d6 # damage'", 5),
        ("2d6 drow poison", "write '2d6 # drow poison'", 5),
        ("2d6 fire + 1d4", "'2d6[fire] + 1d4'", 5),
        ("1d20+3 adv", "write 2d20kh1+3", 8),
        ("4d6 k3", "no spaces: write 4d6k3", 5),
        ("4d6 kh 3", "no spaces: write 4d6kh3", 5),
        ("4d6 dl1", "no spaces: write 4d6dl1", 5),
        ("5d10 cs>=8", "no spaces: write '5d10cs>=8'", 6),
        ("2d6 !", "no spaces: write '2d6!'", 5),
        ("4d6+2 k3", "straight after its dice", 7),
        ("(4d6)kh3", "straight after its dice", 6),
        ("10d10>=6f1", "10d10cs>=6f1", 9),
        ("1d6!>=1d6!", "leave a space after the !", 10),
        ("1d6!>d8", "leave a space after the !", 6),
        ("1d20 != 3", "<>", 6),
        ("2d6, d6r9", "no face", 9),
        ("2d6, max(1", 'expected ")"', 11),
    ],
)
def test_a_refusal_names_the_mend(split, typed, says, column):
    with pytest.raises(DiceError) as refused:
        parse_rolls(split(typed))
    assert says in str(refused.value)
    assert refused.value.column == column
