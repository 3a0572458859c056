"""A player's live sheet, in both games, and its way to the game master and back."""

import html
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest

from nos_rules import dice, hell_dawn, nos
from nos_rules.nos import samples
from nos_widgets import backup, links, store
from nos_widgets.character import exchange
from nos_widgets.character.exchange import Player
from nos_widgets.character.handover import GiveBack
from nos_widgets.hell_dawn.assistant import Assistant
from nos_widgets.hell_dawn.character import panel as hell_dawn_sheet
from nos_widgets.hell_dawn.character import tables as hell_dawn_tables
from nos_widgets.hell_dawn.player_character import ChatCharacters, PlayerCharacter
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.character.panel import LiveSheet
from nos_widgets.nos.character.party import KIND, Party
from nos_widgets.nos.character.tables import sheet_tables
from tests.widgets.screen import buttons, put, text

PAGE = "https://libro.example/nos/scheda.html"
BOW = nos.Weapon("arco", "1d6", ranged=True, ammunition=1)
SLEEP = nos.Spell("Sonno", nos.Effect("sonno", rounds="1d4", helpless=True), uses=1)
PIA = nos.Combatant(
    *("Pia", 12, 14),
    **{"strength": 14, "dexterity": 8, "skill": 1, "shield": samples.SHIELD, "spares": [BOW]},
    **{"weapon": nos.Weapon("spada", "1d8"), "items": [samples.POTION], "spells": [SLEEP]},
)
GUN = hell_dawn.Weapon("pistola", "arma da fuoco", bonus=1, damage_die=6, capacity=2, spare=3)
EVA = PlayerCharacter(hell_dawn.Character("Eva", dexterity=4, protection=1, weapons=[GUN]))


@contextmanager
def on(device):
    before = store.current()
    store.install(device)
    yield
    store.install(before)


@pytest.fixture(autouse=True)
def master():
    store.install(device := store.MemoryStore())
    return device


def sheet_of(who, faces=""):
    kind = LiveSheet if isinstance(who, nos.Combatant) else hell_dawn_sheet.LiveSheet
    panel = kind(source=dice.Typed(faces))
    panel.own.add(who)
    return panel


def tap(panel, label):
    (key,) = (key for words, key in buttons(panel).items() if words.split("\n")[0] == label)
    key.click()
    return text(panel)


def link(sender):
    sender.address.value = PAGE
    sender.button.click()
    return html.unescape(re.search(r'href="([^"]+)"', sender.link.value)[1])


def opened(url, kind=LiveSheet):
    panel = kind()
    panel.receiver.address.value = url
    return panel.receiver


def test_a_character_is_typed_once_and_outlasts_a_reload_even_half_way():
    put(LiveSheet(), {"Nome": "Pia", "PF": 12, "FOR": 14})
    put(panel := LiveSheet(), {"Danno": "d8"})
    tap(panel, "Crea la scheda")
    [pia] = LiveSheet().own.value.values()
    assert (pia.name, pia.hp, pia.strength, pia.weapon.damage) == ("Pia", 12, 14, "1d8")
    assert "Brutale\n+4 · 1d8+4\nCA 5" in buttons(LiveSheet())


def test_nothing_of_a_finished_form_comes_back_after_a_reload_or_in_the_next():
    put(panel := LiveSheet(), {"Nome": "Pia"})
    panel.new_form.field("items").value = [samples.POTION]
    tap(panel, "Crea la scheda")
    assert "pozione di cura ×1" in buttons(LiveSheet())
    tap(panel, "Nuovo personaggio")
    put(panel, {"Nome": "Ugo"})
    tap(panel, "Crea la scheda")
    assert (panel.play.sheet.name, panel.play.sheet.items) == ("Ugo", ())


@pytest.mark.parametrize(
    ("key", "faces", "said"),
    [
        (
            "Brutale",
            "13 5",
            "d20 13 + competenza 1 + FOR 2 + brutale 2 = 18: colpisce fino a CA 18",
        ),
        ("Brutale", "13 5", "d8 5 + FOR 2 + brutale 2: 9 danni"),
        ("Semplice", "1", "mancato (1 naturale)"),
        ("TS DES", "9", "d20 9 contro punteggio 8: TS fallito"),
        ("FOR", "8", "d20 8 + FOR 2 = 10 contro difficoltà 10 (Comune): prova superata"),
        ("Iniziativa", "7", "d12 7 − DES 1 = 6"),
    ],
)
def test_one_tap_gives_an_explained_roll(key, faces, said):
    panel = sheet_of(PIA, faces)
    assert said in tap(panel, key)
    assert 'class="nos-link"' in panel.play.result.value


def test_arrows_potions_and_spells_are_used_up_and_a_slip_is_undone():
    panel = sheet_of(replace(PIA, current_hp=3), "10 2 4 3")
    put(panel, {"Attacca con": "arco (1d6)"})
    tap(panel, "Semplice")
    assert "ha finito le munizioni" in tap(panel, "Semplice")
    assert "ora hai 8 PF" in tap(panel, "pozione di cura ×1")
    assert "non ha più" in tap(panel, "pozione di cura ×0")
    tap(panel, "Sonno 1/1")
    assert panel.play.sheet.spells[0].left == 0
    tap(panel, "Annulla")
    assert (panel.play.sheet.spells[0].left, panel.play.sheet.current_hp) == (1, 8)


def test_an_edit_keeps_a_wound_taken_meanwhile_in_another_tab():
    panel = sheet_of(PIA)
    tap(panel, "Modifica")
    put(LiveSheet(), {"PF su 12": 5})
    for typed in {"FOR": 16}, {"PF": 1}, {"PF": 18}:  # on its way to 18, too few for the 5 left
        put(panel, typed)
    assert LiveSheet().play.sheet == replace(PIA, strength=16, hp=18, current_hp=5)
    tap(panel, "Fatto")
    tap(panel, "Annulla")
    assert panel.play.sheet == replace(PIA, current_hp=5)


def test_a_weapon_with_no_damage_is_not_dropped():
    put(panel := LiveSheet(), {"Nome": "Pia", "Arma impugnata": "spada"})
    assert "Manca il danno di «spada»" in tap(panel, "Crea la scheda")
    assert not panel.own.value


def test_the_page_prints_the_character_as_it_is_or_a_blank_sheet():
    put(panel := sheet_of(PIA), {"PF su 12": 7})
    assert "Velocità 12 7 14" in text(panel.paper)
    put(panel, {"Stampala vuota": True})
    assert "Velocità Per deflettere" in text(panel.paper)


def test_a_second_hand_over_updates_and_wounds_go_back(master):
    with on(phone := store.MemoryStore()):
        first = link((mine := sheet_of(PIA)).sender)
    arrival = opened(first)
    assert "Prende il posto degli avventurieri d'esempio" in text(arrival)
    assert len(KeptAdventure().value.party) == 4
    tap(arrival, "Aggiungi Pia")
    [member] = (kept := KeptAdventure()).value.members
    hurt = replace(PIA, current_hp=4, shield=None, armor_class=13)
    kept.change(lambda now: now.with_sheet(member.id, hurt))
    with on(phone):
        mine.play.change(lambda who: replace(who, name="Pia la Rossa"))
        second = link(mine.sender)
    tap(opened(second), "Aggiorna Pia la Rossa")
    assert kept.value.party == (replace(hurt, name="Pia la Rossa"),)
    back = link(GiveBack(Party(kept)).sender)
    with on(phone):
        mine.play.change(lambda who: replace(who, level=2))
        arrival = opened(back)
        assert "4 su 12" in text(arrival)
        tap(arrival, "Aggiorna Pia la Rossa")
        assert [*mine.own.value.values()] == [replace(hurt, name="Pia la Rossa", level=2)]


class Ends:
    """Pia, handed over once: each end changes its own sheet, makes links and accepts them."""

    def __init__(self, master):
        self.devices = {"player": store.MemoryStore(), "master": master}
        with on(self.devices["player"]):
            self.holders = {"player": Player(KIND, sheet_of(PIA).own)}
        self.holders["master"] = Party(KeptAdventure())
        self.accept("master", self.link("player"))

    def sheet(self, end):
        [sheet] = self.holders[end].sheets().values()
        return sheet

    def change(self, end, **changes):
        [seat] = self.holders[end].sheets()
        self.holders[end].put(seat, seat, replace(self.sheet(end), **changes))

    def link(self, end):
        with on(self.devices[end]):
            return exchange.fragment(self.holders[end], *self.holders[end].sheets())

    def accept(self, end, link):
        with on(self.devices[end]):
            holder = self.holders[end]
            exchange.accept(holder, exchange.offer(holder, links.read(holder.RECEIVES, link)))


def test_a_link_that_is_opened_late_or_twice_undoes_nothing(master):
    ends = Ends(master)
    ends.change("master", current_hp=4, skill=3)
    late = ends.link("master")
    ends.change("player", level=2)
    ends.accept("master", old := ends.link("player"))
    ends.accept("player", late)
    both = replace(PIA, current_hp=4, skill=3, level=2)
    assert (ends.sheet("master"), ends.sheet("player")) == (both, both)
    ends.change("player", level=3, current_hp=9)
    ends.accept("player", late)
    ends.accept("master", ends.link("player"))
    ends.accept("master", old)
    assert ends.sheet("master") == replace(both, level=3, current_hp=9)


def test_where_both_changed_a_thing_what_arrives_holds_and_is_not_sent_back(master):
    ends = Ends(master)
    ends.change("master", current_hp=4)
    ends.link("master")  # which nobody opens
    ends.change("player", current_hp=7)
    ends.accept("master", ends.link("player"))
    ends.change("player", current_hp=None)
    ends.accept("player", ends.link("master"))
    assert (ends.sheet("master").current_hp, ends.sheet("player").current_hp) == (7, None)


def test_a_player_who_starts_again_on_a_new_phone_is_still_heard(master):
    ends = Ends(master)
    with on(phone := store.MemoryStore()):
        ends.devices["player"], ends.holders["player"] = phone, Player(KIND, LiveSheet().own)
    ends.accept("player", ends.link("master"))
    ends.change("player", level=2)
    ends.accept("master", ends.link("player"))
    assert ends.sheet("master") == replace(PIA, level=2)


def test_one_whom_the_master_typed_is_adopted_but_another_player_of_that_name_is_not():
    KeptAdventure().change(lambda now: now.with_party([nos.Combatant("Pia", 5, 10)]))
    link(GiveBack(Party(KeptAdventure())).sender)  # which nobody opens
    for label in ("Aggiorna Pia", "Aggiungi Pia"):
        with on(store.MemoryStore()):
            url = link(sheet_of(PIA).sender)
        tap(opened(url), label)
    assert [(w.name, w.hp) for w in KeptAdventure().value.party] == [("Pia", 12), ("Pia 2", 12)]


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"id": "../x", "sheet": PIA.to_dict(), "changes": {}},
        {"id": "0" * 16, "sheet": {"name": "<b>"}, "changes": {}},
        {"id": "0" * 16, "sheet": PIA.to_dict(), "changes": {"hp": "ieri"}},
    ],
)
def test_a_bad_link_is_refused_and_changes_nothing(master, data):
    arrival = opened(f"{PAGE}#{links.fragment('consegna', data)}")
    assert "nos-problem" in arrival.message.value and "Qualcosa" not in text(arrival)
    assert (list(buttons(arrival)), backup.stored(master)) == (["Chiudi"], [])


def test_a_backup_carries_the_sheets(master):
    link(sheet_of(PIA).sender)
    records = backup.read_backup(backup.write_backup(backup.stored(master)))
    with on(other := store.MemoryStore()):
        other.put(*records)
        assert LiveSheet().play.sheet == PIA


def test_the_paper_sheet_is_filled_by_the_rules_or_left_blank():
    filled, blank = ({t.title: t for t in sheet_tables(nos.Settings(), w)} for w in (PIA, None))
    assert filled["Armi"].rows[0][:4] == ("spada", "+3", "1d8+2", "−1")
    assert filled["Caratteristiche"].rows[1] == ("Modificatore", "+2", "−1", "+0", "+0")
    assert blank["Armi"].rows == (("",) * 6,) * 3
    tables = {t.title: t for t in hell_dawn_tables.sheet_tables(hell_dawn.Settings(), EVA)}
    assert tables["Attacco"].rows[0][:3] == ("pistola", "5", "6")
    assert tables["Difesa"].rows == (("4", "0", "1"),)


def test_a_hell_dawn_shot_gives_the_panels_values_and_spends_a_round():
    panel = sheet_of(EVA, "3")
    assert "5 AC 6 Dado danno dell'arma" in tap(panel, "Dopo un turno di mira")
    tap(panel, "Mira sommaria")
    assert "prima ricarica" in tap(panel, "Mira sommaria")
    assert "2 + 1 di scorta" in tap(panel, "Ricarica")
    assert "(§4) 3" in tap(panel, "Iniziativa")


@pytest.mark.parametrize("weapon", ["pistola", "mani nude"])
def test_every_hell_dawn_key_answers(weapon):
    panel = sheet_of(EVA, "1 " * 20)
    put(panel, {"Attacca con": weapon})
    for key in (*panel.play.attacks.children, *panel.play.rolls.children):
        panel.own.put(panel.chosen.value, replace(EVA, ammunition=()))
        key.click()
        assert key.description == "Ricarica" or "nos-problem" not in panel.play.result.value
        assert panel.play.result.value


def test_a_hell_dawn_character_joins_the_fight_once_and_comes_back_wounded():
    kind = hell_dawn_sheet.LiveSheet
    with on(phone := store.MemoryStore()):
        tap(mine := sheet_of(EVA), "Mira sommaria")
        first = link(mine.sender)
        tap(mine, "Ricarica")
        mine.play.change(lambda who: replace(who, character=replace(who.character, name="Evelyn")))
        second = link(mine.sender)
    tap(opened(first, kind), "Aggiungi Eva")
    tap(opened(second, kind), "Aggiorna Evelyn")
    session = Assistant().session
    [fighter] = session.fight.fighters
    assert (fighter.name, fighter.rounds(GUN).loaded, fighter.rounds(GUN).spare) == ("Evelyn", 2, 2)
    session.do(hell_dawn.commands.Correct("Evelyn", 6, 2))
    back = link(GiveBack(ChatCharacters(session)).sender)
    with on(phone):
        tap(opened(back, kind), "Aggiorna Evelyn")
        assert [(each.lost, each.debilitating) for each in mine.own.value.values()] == [(4, 2)]
