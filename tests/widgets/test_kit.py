from fractions import Fraction

import pytest

from nos_rules import dice
from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_widgets import kit
from nos_widgets.dice_roller import DiceRoller
from tests.widgets.screen import buttons, text


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (Fraction(1, 10**6), "<0,1%"),
        (Fraction(53, 80), "66,3%"),
        (0.5, "50%"),
        (0.99999, ">99,9%"),
        (1, "100%"),
    ],
)
def test_chances_read_as_italians_write_them(chance, shown):
    assert kit.percent(chance) == shown


def test_bad_input_shows_beside_its_control_and_clears_the_result():
    field = kit.Number("PF", 7, 1, 20)
    view = kit.View(lambda: f"doppio {field.value * 2}", field)
    field.control.value = 21
    assert text(field) == "PF: serve un numero intero da 1 a 20, non «21»."
    assert text(view) == "Correggi il campo «PF»."
    field.control.value = 20
    assert (text(field), text(view)) == ("", "doppio 40")


def test_steppers_stop_at_the_limits():
    field = kit.Number("PF", 2, 1, 2)
    buttons(field)["+"].click()
    assert field.value == 2
    for _ in range(2):
        buttons(field)["−"].click()
    assert field.value == 1


def test_a_bug_replaces_the_stale_result_without_a_traceback(widget_failures):
    field = kit.Number("Divisore", 2, 0, 9)
    view = kit.View(lambda: 6 // field.value, field)
    field.set(0)
    assert text(view).startswith("Qualcosa è andato storto")
    assert widget_failures.pop().exc_info[0] is ZeroDivisionError


def test_new_options_keep_the_choice_when_they_can():
    choice = kit.Choice("Chi", ["Ada", "Ugo"], "Ugo")
    choice.offer(["Eva", "Ugo"])
    assert choice.value == "Ugo"
    choice.offer(["Eva"])
    assert choice.value == "Eva"


def test_users_text_stays_text_everywhere():
    name = "<b>Ugo</b>"
    terms = Term(name, 1, "N10", Basis.STAND_IN), Term("FOR", 1, "N10")
    drawn = [
        kit.View(lambda: name).value,
        kit.explained(Explanation(name, "N10", terms, name, name)),
        kit.table([name], [[name, name]], name),
        kit.figures((name, name)),
        kit.bars({name: 1}, name),
        kit.histogram({1: 1}, name, name),
        kit.lines([1, 2], {name: [0, 1], "altro": [1, 0]}, name, name),
    ]
    for html in drawn:
        assert name not in html
        assert "&lt;b&gt;Ugo" in html


def test_a_result_says_which_part_of_it_is_ours():
    terms = Term("d20", 9, "N10"), Term("FOR", 2, "N01", Basis.STAND_IN)
    cited = Ruling("N01", Basis.READING, "Il pari vince.", "Il testo tace.")
    result = Explanation("Attacco", "N10", terms, "CA 11", "colpito", (cited,))
    shown = text(kit.View(lambda: kit.explained(result)))
    assert "d20 9 + FOR 2 = 11 contro CA 11: colpito" in shown
    assert "Valore provvisorio: FOR" in shown
    assert "Interpretazione Il pari vince. Il testo tace." in shown


def test_a_chart_gives_its_numbers_as_text():
    chart = kit.View(lambda: kit.histogram(dice.distribution("2d2"), "Due monete", "totale"))
    assert text(chart).endswith("totale probabilità 2 25% 3 50% 4 25%")


def test_the_dice_roller_weighs_and_reads_real_dice():
    roller = DiceRoller("2d6+3")
    assert "intervallo 5 … 15 media 10 almeno 10 58,3%" in text(roller.odds)  # 21 in 36
    roller.roller.typed.set("3")
    assert "Manca un tiro: 2d6+3" in text(roller.roller)
    roller.roller.typed.set("3 4 6")
    assert text(roller.roller) == "2d6+3 [3, 4] 10 Dadi che non sono serviti: 6."


def test_dice_too_many_to_weigh_can_still_be_rolled():
    roller = DiceRoller("100d100")
    assert "il limite è 1000" in text(roller.odds)
    roller.roller.button.click()
    assert text(roller.roller).startswith("100d100 [")


def test_a_random_result_goes_when_its_inputs_change():
    roller = DiceRoller("d6")
    roller.roller.button.click()
    assert text(roller.roller).startswith("d6 ")
    roller.dice.set("d8")
    assert text(roller.roller) == ""
