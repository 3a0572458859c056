"""A whole fight in the assistant, with John (Destrezza 4) and Malcom (2, protezione 1)."""

import random
import re
from pathlib import Path

import ipywidgets as w
import pytest

from nos_rules.hell_dawn import Character, Cover, Fight, Poison, Settings, Weapon
from nos_widgets import house, store
from nos_widgets.hell_dawn.assistant import Assistant
from nos_widgets.hell_dawn.examples import CharacterPanel
from nos_widgets.hell_dawn.sheet import CharacterForm
from tests.rules.hell_dawn.test_added_actions import ROUGH
from tests.widgets.hell_dawn.reading import labels, press, put, shown, text

SAMPLE = Path(__file__).parents[2] / "samples" / "scontro-hell-dawn-1.json"
MORE = "Manovre, più colpi e abilità"


def say(page, lines):
    if "Incolla qui le righe della chat" not in labels(page):
        put(page, {"Chi decide i colpi": "Dadi del libro"})
    put(page, {"Incolla qui le righe della chat": lines})
    press(page, "Leggi i tiri")


def act(page, choices=None, lines=""):
    put(page, choices or {})
    press(page, "Dichiara")
    if lines:
        say(page, lines)


def begun(settings=None):
    page = Assistant(settings)
    put(page, {"Che cosa vuoi seguire?": "Tutto lo scontro"})
    press(page, "Prova con John e Malcom")
    press(page, "Tira l'iniziativa")
    say(page, "John lancia 3 su 4 Malcom lancia 2 su 2")
    return page


@pytest.fixture
def page():
    store.install(store.MemoryStore())
    return begun()


def test_it_opens_on_the_single_attack_and_two_copies_share_nothing():
    one, other = Assistant(), Assistant()
    put(one, {"Destrezza": 1})
    assert ("Attacco: AC 2," in text(one), "Attacco: AC 5," in text(other)) == (True, True)


def test_a_blow_shows_the_panels_values_and_takes_its_outcome(page):
    act(page)
    assert (
        "Chi attacca 3AC 4Dado danno dell'arma 1Bonus danno dell'arma 4Forza di Penetrazione "
        "Chi si difende 2AC 3Resistenza alla Penetrazione 1Bonus Armatura"
    ) in text(page)
    assert "§12" not in text(page)
    put(page, {"Danni": 5, "Debilitanti": 1})
    press(page, "Mancato")
    assert "Un colpo mancato non fa danni" in text(page)
    press(page, "A segno")
    assert "John 12 su 12 0 5 Malcom 9 su 14 1 12" in text(page)


def test_a_second_tap_does_not_answer_the_next_question(page):
    press(page, "Annulla")
    (key,) = (each for each in shown(page) if getattr(each, "description", "") == "2")
    key.click()
    key.click()
    assert [call.who for call in page.session.fight.question.calls] == ["Malcom"]


def test_dice_can_be_tapped_typed_or_rolled_here():
    page = begun(Settings(hit_die=30))
    act(page)
    put(page, {"Chi decide i colpi": "Dadi del libro", "Numero uscito": "31"})
    press(page, "Usa questo numero")
    assert "da 1 a 30" in text(page)
    put(page, {"Numero uscito": "30"})
    press(page, "Usa questo numero")
    press(page, "4")
    assert "Malcom 10 su 14 2" in text(page)
    act(page)
    steps = page.session.fight.step_number
    press(page, "Tira qui")
    assert page.session.fight.step_number == steps + 1


def test_an_empty_gun_offers_the_reload(page):
    press(page, "Visibilità, cure e correzioni")
    put(page, {"Personaggio": "John", "Colpi rimasti": 0})
    press(page, "Correggi i colpi")
    act(page)
    assert "John ricarica «revolver» (6 colpi)" in text(page)
    act(page, {"Azione": "Estrae un'arma (non usa il turno)", "Arma da estrarre": "pistola"})
    assert "Malcom contro John, pistola" in text(page)


def test_who_shoots_at_somebody_who_has_just_struck_them_is_in_melee(page):
    act(page, {"Azione": "Passa o fa altro"})
    act(page)
    press(page, "Mancato")
    assert "bersaglio in corpo a corpo −2" in text(page)
    put(page, {"Distanza (m)": 15})
    assert "non si è in corpo a corpo" in text(page)
    put(page, {"In corpo a corpo con chi spara": False})
    assert "a 15 m: AC 3" in text(page)


def test_a_half_typed_sheet_is_there_after_a_reload():
    page = Assistant()
    put(page, {"Che cosa vuoi seguire?": "Tutto lo scontro"})
    put(page, {"Nome": "Ugo", "Destrezza": 9, "Arma 1": "fucile (esempio)"})
    put(page, {"Nome dell'arma": "schioppo", "Colpi nell'arma": 2, "Arma 2": "coltello (esempio)"})
    page = Assistant()
    put(page, {"Destrezza": 5})
    press(page, "Aggiungi allo scontro")
    ugo = page.session.fight["Ugo"].character
    assert [(each.name, each.capacity) for each in ugo.weapons] == [
        ("schioppo", 2),
        ("coltello", None),
    ]
    assert "Nome" not in labels(Assistant())  # nothing is half typed now
    put(page, {"Scheda di": "Ugo", "Forza": 1})
    page = Assistant()
    press(page, "Salva la scheda")
    assert page.session.fight["Ugo"].character.strength == 1


def test_damaged_house_rules_are_reported():
    store.current().put(house.record("[hell_dawn]\nsoglia_per_colpire = "))
    assert "Non riesco a leggere le tue regole" in text(Assistant())


def test_an_attack_from_its_line_to_its_wound(page):
    assert "Turno 1 · tocca a John" in text(page)
    assert "Che cosa fa John?" in text(page)
    assert "AC 3 (Destrezza 4, arma +1, mira sommaria −2)" in text(page)
    act(page)
    put(page, {"Chi decide i colpi": "Dadi del libro"})
    assert "John tira §12 per colpire" in text(page)
    say(page, "John lancia 7 su 4\nJohn lancia 3 su 6\nJohn lancia 6 su 12")
    for seen in (
        "impossibile",
        "dado sbagliato",
        "Ho usato: John lancia 6 su 12",
        "John tira §4 danno",
    ):
        assert seen in text(page)
    say(page, "John lancia 4 su 4")
    assert "Malcom 10 su 14 2" in text(page)


def test_a_refused_roll_leaves_the_box_and_is_no_hit_a_turn_later(page):
    act(page, lines="21:05 Malcom lancia 12 su 12")
    assert "ora si aspetta John" in text(page)
    assert page.tracker.dice.text.value == ""
    press(page, "1")
    page = Assistant()
    act(page, lines="21:05 Malcom lancia 12 su 12\n21:06 John lancia 1 su 12")
    assert "Potrebbe essere una riga che ho già letto" in text(page)
    press(page, "No, non vale")
    assert "Malcom tira §12" in text(page)


def test_rolls_pasted_before_their_action_need_no_second_paste(page):
    act(page, lines="21:05 John lancia 1 su 12\n21:06 Malcom lancia 12 su 12")
    act(page)
    assert "in attesa: 1" in text(page)
    press(page, "Leggi i tiri")
    press(page, "Sì, è questo")
    assert "Malcom tira §4 danno" in text(page)


def test_the_scene_is_as_it_was_left_even_after_a_reload(page):
    press(page, MORE)
    press(page, "Altro sul bersaglio")
    styles = {"Stili e abilità": "tiro +1, ira +2 Forza", "Stili e abilità in difesa": "scatto +3"}
    act(page, {"Distanza (m)": 30, "Riparo": "a terra", **styles}, "John lancia 1 su 12")
    act(page, {"Azione": "Prende la mira"})
    page = Assistant()
    assert "Malcom tiene sotto tiro John da 1 turno" in text(page)
    assert "oltre la portata −2 H19 mira sommaria −2 H21 bersaglio a terra −2 H23" in text(page)
    for seen in ("tiro +1", "ira +2", "scatto +3"):
        assert seen in text(page)
    act(page, {"Azione": "Passa o fa altro"})
    # Malcom is as far from John as John is from him, and aimed with his gun, not his machete.
    assert "pistola, a 30 m: AC 1 (Destrezza 2, oltre la portata −2†, minimo 1)" in text(page)


def test_each_target_has_its_own_distance_and_a_fallen_one_is_not_offered_first(page):
    press(page, "Personaggi e armi")
    put(page, {"Nome": "Ugo", "Punti Costituzione": 1})
    press(page, "Aggiungi allo scontro")
    act(page, {"Bersaglio": "Ugo", "Distanza (m)": 3}, "John lancia 12 su 12 John lancia 1 su 4")
    act(page, {"Azione": "Passa o fa altro"})
    assert "John contro Malcom, revolver, a 10 m" in text(page)
    put(page, {"Bersaglio": "Ugo"})
    assert "John contro Ugo, revolver, a 3 m" in text(page)
    assert "Entro 8 m la mira sommaria non costa nulla" in text(page)


def test_a_doubt_shows_the_lines_and_waits_for_a_reply(page):
    act(page, lines="John lancia 1 su 12")
    act(page, {"Azione": "Passa o fa altro"})
    act(page, lines="John lancia 1 su 12\nJohn lancia 9 su 12")
    assert (
        "John lancia 1 su 12 John lancia 9 su 12 Potrebbe essere una riga che ho già letto"
        in text(page)
    )
    press(page, "No, non vale")
    assert "che ho saltato: 1. Ho usato: John lancia 9 su 12." in text(page)
    say(page, "Malcom: guarda! John lancia 4 su 4")
    put(page, {"Incolla qui le righe della chat": "altro"})  # the doubt was about the old text
    assert "Sì, è questo" not in [getattr(each, "description", "") for each in shown(page)]


def test_a_hook_offers_the_hold_and_leaves_the_victim_only_a_wait(page):
    press(page, MORE)
    act(page, {"Con": "mani nude", "Manovra": "aggancio"}, "John lancia 12 su 12")
    assert "Ora: John ha agganciato Malcom" in text(page)
    assert "Con" not in labels(page)
    act(page)
    assert "mani nude, presa: AC 4 contro AC 2, Forza 5" in text(page)


def test_a_poison_asks_for_its_dice_until_it_is_cured(page):
    press(page, "Personaggi e armi")
    put(page, {"Scheda di": "John", "Arma 3": "dardo avvelenato (esempio)"})
    press(page, "Salva la scheda")
    rolls = "John lancia 9 su 12 John lancia 1 su 2 Malcom lancia 1 su 4 Malcom lancia 4 su 4"
    act(page, {"Con": "dardo avvelenato"}, rolls)
    act(page, {"Azione": "Passa o fa altro"})
    assert "Turno 2 · prima i veleni" in text(page)
    assert "Malcom tira §4 resistere al veleno" in text(page)
    press(page, "Visibilità, cure e correzioni")
    poison = "Malcom ha in corpo «veleno di vipera»: ancora 2 turni"
    put(page, {"Effetto (cura un veleno, raccogli un'arma…)": poison})
    press(page, "Fai finire l'effetto")
    assert "tocca a John" in text(page)
    assert "Malcom 10 su 14 0" in text(page)


def test_a_sneak_attack_and_a_two_weapon_defence_are_followed_from_turn_to_turn(page):
    press(page, "Personaggi e armi")
    put(page, {"Scheda di": "Malcom", "Arma 2": "coltello (esempio)"})
    press(page, "Salva la scheda")
    act(page, {"Azione": "Si avvicina di nascosto"}, "John lancia 4 su 4 Malcom lancia 1 su 2")
    act(page, {"Azione": "Passa o fa altro"})
    assert "Ora: John si nasconde a Malcom da 1 turno" in text(page)
    assert "contro AC 1 (bersaglio ignaro)" in text(page)
    press(page, "Altro sul bersaglio")
    act(
        page,
        {"Con": "coltello", "Si difende con due armi": True},
        "John lancia 2 su 4 Malcom lancia 2 su 2",
    )
    assert "contro AC 4 (Destrezza 2, difesa con due armi +2)" in text(page)  # he has seen John
    say(page, "John lancia 6 su 12")
    assert "Ora: Malcom ha usato due armi in difesa" in text(page)
    put(page, {"Nell'altra mano": "coltello"})
    assert "mano secondaria −2, dopo la difesa con due armi −1" in text(page)


def test_undo_and_resuming_keep_the_dice_already_rolled(page):
    act(page, lines="John lancia 12 su 12")
    resumed = Assistant()
    assert "John tira §4 danno" in text(resumed)
    press(resumed, "Annulla")
    assert "John tira §12" in text(resumed)
    press(resumed, "Ripeti")
    assert resumed.session.fight == page.session.fight


def with_a_machine_gun(page):
    press(page, "Personaggi e armi")
    for name in ("Ugo", "Zoe"):
        put(page, {"Nome": name})
        press(page, "Aggiungi allo scontro")
    put(page, {"Scheda di": "John", "Arma 1": "mitra (esempio)"})
    press(page, "Salva la scheda")
    press(page, MORE)


def scene(page):
    """Each target of the turn, with its distance and cover."""
    targets = page.tracker.turn._command().attack.targets
    return [(t.character.name, t.distance, t.circumstances.cover) for t in targets]


def test_a_burst_never_has_one_target_twice(page):
    with_a_machine_gun(page)
    put(page, {"Bersaglio": "Ugo", "Bersagli (raffica)": "3"})
    assert [name for name, *_ in scene(page)] == ["Ugo", "Malcom", "Zoe"]
    put(page, {"Bersaglio": "Zoe"})
    assert [name for name, *_ in scene(page)] == ["Zoe", "Malcom", "Ugo"]


def test_a_turn_is_as_it_was_typed_after_a_reload_and_after_an_undo(page):
    with_a_machine_gun(page)
    put(page, {"Bersaglio": "Zoe", "Bersagli (raffica)": "3", "Bersaglio 2": "Ugo"})
    typed = [("Zoe", 25, Cover.SOFT), ("Ugo", 7, Cover.SOLID), ("Malcom", 31, Cover.PRONE)]
    for form, (_, metres, cover) in zip(page.tracker.turn.form.targets, typed, strict=True):
        form.far.parts["distance"].value, form.seen.parts["cover"].value = metres, cover
    page = Assistant()
    assert scene(page) == typed
    press(page, "Dichiara")
    press(page, "Annulla")
    assert scene(page) == typed
    press(page, "Dichiara")
    for _ in typed:
        press(page, "Mancato")
    assert scene(page) == [("John", 0, Cover.NONE)]  # Malcom's turn, with a machete
    page = Assistant()
    for _ in range(4):
        press(page, "Annulla")
    assert scene(page) == typed


def test_typed_damage_waits_through_a_reload_and_an_undo_but_not_for_the_next_blow(page):
    act(page)
    put(page, {"Danni": 5, "Debilitanti": 1})
    press(page := Assistant(), "A segno")
    assert "Malcom 9 su 14 1" in text(page)
    press(page, "Annulla")
    press(page, "A segno")
    assert "Malcom 9 su 14 1" in text(page)
    act(page)
    press(page, "A segno")
    assert "John 12 su 12 0" in text(page)


def test_a_new_fight_does_not_inherit_a_half_filled_turn(page):
    put(page, {"Distanza (m)": 35})
    page.session.new()
    press(page, "Prova con John e Malcom")
    press(page, "Comincia in quest'ordine")
    assert scene(page) == [("Malcom", 10, Cover.NONE)]


def test_a_character_has_the_chapters_points_in_the_assistant(page):
    """The chapter's figure and the sheet have one name for the pool, and none for a statistic."""
    chapter = CharacterPanel()
    assert not [label for label in labels(chapter) if "Costituzione" in label]
    assert re.search(r"Punti Costituzione\W+10|10\W+Punti Costituzione", text(chapter))
    press(page, "Personaggi e armi")
    put(page, {"Nome": "Eva", "Punti Costituzione": 10})
    press(page, "Aggiungi allo scontro")
    assert "Eva 10 su 10" in text(page)


def test_a_name_stays_text(page):
    press(page, "Personaggi e armi")
    put(page, {"Nome": "<b>Ugo</b>"})
    press(page, "Aggiungi allo scontro")
    put(page, {"Bersaglio": "<b>Ugo</b>"})
    assert "John contro <b>Ugo</b>" in text(page)
    assert not any("<b>Ugo" in each.value for each in shown(page) if isinstance(each, w.HTML))


def test_a_sheet_gives_back_all_that_it_was_given():
    venom = Poison("cicuta", strength=7, base_damage=2, turns=5)
    gun = Weapon(
        "mitra",
        "arma da fuoco",
        bonus=2,
        base_damage=3,
        strength=7,
        range=45,
        bursts=True,
        damage_die=9,
        penetration=2,
        capacity=8,
        spare=0,
    )
    weapons = gun, Weapon("coccio", improvised=True, substance="argento", poison=venom)
    full = Character(
        "Zoë",
        dexterity=5,
        strength=1,
        constitution=40,
        protection=2,
        weapons=weapons,
        size="più piccola",
        firearm_skill=1,
        initiative=2,
        against_poison=3,
        sees_in_dark=True,
        coordination=("arma bianca",),
        susceptible=("fuoco", "sale"),
        chat_name="Master",
        intelligence=4,
        penetration_resistance=6,
    )
    sheet = CharacterForm()
    for character in (full, Character("Ugo")):
        sheet.value = character
        assert sheet.value == character


def test_a_fight_saved_in_format_1_goes_on(page):
    page.session.upload(SAMPLE.read_bytes())
    say(page, "John lancia 4 su 6")
    assert "John stringe Malcom" in text(page)


def tap(control, chance):
    if isinstance(control, w.Dropdown):
        control.index = chance.randrange(len(control.options)) if control.options else None
    elif isinstance(control, w.Button):
        control.click()
    else:
        control.value = isinstance(control, w.ToggleButton) or not control.value


@pytest.mark.parametrize("seed", range(2))
def test_any_taps_leave_a_fight_that_saves_and_loads(page, seed, caplog):
    chance, tracker = random.Random(seed), page.tracker
    tracker.children = tracker.children[:-1]  # without the files, which would start another fight
    onward = "Dichiara", "Tira qui", "A segno", "Tira l'iniziativa", "Ripeti"
    for at in range(400):
        kinds = w.Button | w.Dropdown | w.Checkbox | w.ToggleButton
        controls = [each for each in shown(tracker) if isinstance(each, kinds)]
        likely = [each for each in controls if each.description in onward]
        tap(chance.choice(likely if at % 3 == 0 else controls), chance)
        if at % 60 == 0 and "Aggiungi allo scontro" in (each.description for each in controls):
            tracker.people.content.sheet.name.set(f"Ospite {at}")
            tracker.people.content.save.click()
    assert not caplog.records  # ipywidgets only logs what a button's handler raises
    assert page.session.fight.step_number > 20
    assert Fight.open(page.session.file()) == page.session.fight


def test_a_file_edited_into_an_impossible_action_can_still_be_played(page):
    act(page)
    page.session.upload(page.session.file().replace(b'"distance":10', b'"distance":900'))
    assert "inefficace" in text(page)
    press(page, "Salta")
    assert "Con" in labels(page)


def test_an_editions_action_and_condition_are_offered():
    store.install(store.MemoryStore())
    page = begun(ROUGH)
    act(page, {"Azione": "Spinge", "Verso": "Malcom"}, "John lancia 2 su 2")
    say(page, f"Malcom lancia 1 su {page.session.fight['Malcom'].character.strength}")
    assert "Malcom subisce «a terra»: ancora 2 turni" in text(page)
