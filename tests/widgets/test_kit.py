import re
from fractions import Fraction

import pytest
import traitlets

from nos_rules import dice
from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_widgets import kit, store
from nos_widgets.dice_roller import DiceRoller
from nos_widgets.kit import markup, style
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
    assert "note Valore provvisorio FOR: vedi N01." in shown
    assert "Interpretazione Il pari vince. Il testo tace." in shown


def test_a_chart_gives_its_numbers_as_text():
    chart = kit.View(lambda: kit.histogram(dice.distribution("2d2"), "Due monete", "totale"))
    assert text(chart).endswith("totale probabilità 2 25% 3 50% 4 25%")


def test_the_dice_roller_weighs_and_reads_real_dice():
    roller = DiceRoller("2d6+3")
    assert "intervallo 5 … 15 media 10 almeno 10 58,3%" in text(roller.odds)  # 21 in 36
    roller.roller.typed.set("1")
    assert "La somma di 2d6 va da 2 a 12" in text(roller.roller)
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


@pytest.mark.parametrize("typed", ["20.5", "20,5", "", "2 0", "1e1", "venti", "31"])
def test_a_whole_number_is_never_cut_or_moved_in_silence(typed):
    field = kit.Number("Metri", 7, 0, 30)
    field.control.value = typed
    with pytest.raises(kit.FieldError):
        _ = field.value
    assert text(field).startswith("Metri: serve un numero intero da 0 a 30")


@pytest.mark.parametrize(("typed", "read"), [("20.5", 20.5), (" 20,5", 20.5), ("−3", -3)])
def test_a_measure_takes_decimals_in_either_style(typed, read):
    field = kit.Measure("Metri", 7, -5, 2000)
    field.control.value = typed
    assert field.value == read
    field.control.value = "1.000"
    assert "non «1.000»" in text(field)


def test_a_narrower_range_keeps_what_was_typed_and_complains():
    field = kit.Number("PF", 12, 1, 20)
    field.limit(1, 10)
    assert (field.control.value, text(field)) == (
        "12",
        "PF: serve un numero intero da 1 a 10, non «12».",
    )


def sheet():
    form = kit.Form(name=kit.Text("Nome"), hp=kit.Number("PF", 7, 1, 20))
    rare = lambda: form.add(kit.Choice("Taglia", {"piccola": 1, "grande": 2}), "size")  # noqa: E731
    form.add(kit.Fold("Altro", rare), "fold")
    return form


def test_a_form_is_observed_as_one_trait():
    form, heard = sheet(), []
    form.observe(lambda change: heard.append(change.new), "value")
    form.value = {"name": "Ada", "hp": 9}
    form.parts["hp"].value = 9
    form.parts["hp"].set(3, notify=False)
    assert form.value == {"name": "Ada", "hp": 3}
    form.parts["hp"].control.value = "x"
    assert heard == [{"name": "Ada", "hp": 9}, traitlets.Undefined]


def test_a_kept_form_comes_back_half_typed_with_what_a_fold_held():
    first = sheet().keep("scheda")
    first.parts["fold"].toggle.value = True
    first.parts["size"].value = 2
    first.parts["name"].value = "Ad"
    first.parts["hp"].control.value = "1,"
    second = sheet().keep("scheda")
    assert (second.parts["name"].value, second.parts["size"].value) == ("Ad", 2)
    assert "non «1,»" in text(second)
    assert sheet().keep("altra").value == {"name": "", "hp": 7}


def test_a_draft_that_cannot_be_saved_says_so_once_and_until_it_is(monkeypatch):
    store.install(kept := store.MemoryStore())
    form = sheet().keep("scheda")
    with monkeypatch.context() as full:
        full.setattr(kept, "_commit", lambda changes, done: done(store.StoreError("Disco pieno.")))
        form.parts["name"].value = "Ad"
        form.parts["name"].value = "Ada"
        assert text(form).count("Disco pieno.") == 1
    form.parts["hp"].value = 9
    assert "Disco pieno." not in text(form)
    assert sheet().keep("scheda").value == {"name": "Ada", "hp": 9}


def test_a_range_of_chances_reads_as_italian():
    assert markup.interval(0.1, 0.125) == "da 10% a 12,5%"
    assert markup.interval(0.9996, 1) == "oltre 99,9%"
    assert markup.interval(0, 0.0004) == "meno di 0,1%"


@pytest.mark.parametrize("stored", ["{", "[1]", '{"name": 3, "gone": 1}', "[" * 100_000])
def test_a_damaged_draft_leaves_the_form_as_new(stored):
    store.current().put(store.Record(store.RecordKind.DRAFT, "scheda", stored))
    assert sheet().keep("scheda").value == {"name": "", "hp": 7}


def test_a_view_says_by_a_class_whether_it_is_empty():
    view = kit.View()
    assert "nos-empty" in view._dom_classes
    view.show(lambda: "colpito")
    assert "nos-empty" not in view._dom_classes
    view.clear()
    assert "nos-empty" in view._dom_classes
    assert not re.search(r":has\([^)]*:empty", style.css())


def test_a_name_cannot_reorder_the_words_around_it():
    assert kit.View(lambda: "Iniziativa di \u202eAda: 1d12").value == "Iniziativa di Ada: 1d12"
    assert kit.View(lambda: "\u05d3\u05df: 12").value == "\u2068\u05d3\u05df\u2069: 12"
    assert kit.button("Fascia \u202eAda", print).description == "Fascia Ada"


@pytest.mark.parametrize("expression", ["d4", "2d6", "4d6kh3", "d20+5"])
def test_the_hint_for_real_dice_is_accepted(expression):
    roller = DiceRoller("d2")
    roller.dice.value = expression
    hint = roller.roller.typed.control.placeholder
    roller.roller.typed.value = re.search(r"es\. ([0-9 ]+)", hint)[1]
    assert roller.roller.rolled.rolls


def test_real_dice_may_be_typed_as_their_sum():
    roller = DiceRoller("2d6+3")
    roller.roller.typed.value = "4"
    assert text(roller.roller).endswith(" 7")


def test_a_double_tap_counts_once_unless_the_button_repeats():
    done = []
    once = kit.button("Aggiungi", lambda: done.append("once"))
    again = kit.button("Annulla", lambda: done.append("again"), repeats=True)
    for each in (once, once, again, again):
        each._handle_custom_msg({"event": "click"}, [])
    assert done == ["once", "again", "again"]


def test_a_late_tap_on_a_key_never_answers_the_next_question():
    keypad, answers = kit.Keypad(), []
    keypad.show([kit.Key("4", lambda: answers.append("Ada"))])
    late = buttons(keypad)["4"]
    keypad.show([kit.Key("4", lambda: answers.append("Ugo"))])
    late.click()
    assert answers == []
    buttons(keypad)["4"].click()
    assert answers == ["Ugo"]


def test_a_roller_names_the_roll_that_is_still_due():
    roller = kit.Roller(lambda source: source.roll("d20").total + source.roll("d8", "danni").total)
    roller.typed.value = "13"
    assert text(roller).startswith("Manca un tiro: 1d8 (danni)")
    assert roller.rolled is None


def test_a_handout_takes_over_the_printed_page_only_while_it_is_chosen():
    name = kit.Text("Nome", "Ada")
    handouts = kit.Handouts({"la scheda": lambda: kit.note(name.value)}, name)
    assert text(handouts) == ""
    handouts.choice.control.label = "la scheda"
    name.value = "<Ugo>"
    assert text(handouts) == "Stampa <Ugo>"
