"""An edition's folder, the sample that `nos lab` offers, and the layers that lie over it."""

import asyncio
import inspect
import json
import re
import shutil
from dataclasses import replace
from fractions import Fraction
from functools import cache
from html import unescape
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from nos_rules import RulesError, hell_dawn, nos
from nos_rules.house_rules import HouseRules, write_house_rules
from nos_widgets import backup, house, links, store
from nos_widgets.chapter import marks
from nos_widgets.contents import SHIPPED
from nos_widgets.edition import edition
from nos_widgets.hell_dawn import weapon_form
from nos_widgets.hosts import cli
from nos_widgets.hosts.lab import TEMPLATES
from nos_widgets.hosts.site import published
from nos_widgets.hosts.site.following import line_code
from nos_widgets.house_form import HouseRulesForm
from nos_widgets.nos.bestiary import BestiaryPanel
from nos_widgets.nos.deflection import DeflectionPanel
from nos_widgets.nos.lab.comparison import ComparisonPanel
from nos_widgets.nos.lab.duel import DuelPanel
from nos_widgets.nos.lab.simulator import SimulatorPanel
from nos_widgets.nos.lab.stance import StancePanel
from nos_widgets.nos.picking.catalogue import Catalogue
from nos_widgets.nos.sheets.parts import WeaponForm
from nos_widgets.nos.table.panel import GameTable
from nos_widgets.notebook import InForce, examples, page, rules_line
from nos_widgets.options import Adopt
from tests.widgets.screen import buttons, put, text
from tests.widgets.sharing import shared, visit

SAMPLE, SAMPLES = TEMPLATES / "modello", Path(__file__).parents[1] / "samples"
ADA = nos.samples.ADVENTURERS["Ada"]
WOUND = nos.Settings.replaceable()["wound"]
FELLS = "def wound(health, damage, settings):\n    return Health(0, Condition.DEAD)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path / "libro")
    monkeypatch.setenv("NOS_BOOK", str(tmp_path / "libro"))
    return tmp_path / "libro"


@pytest.fixture(autouse=True)
def new_page(monkeypatch):
    monkeypatch.setenv("NOS_PAGE", "")
    yield lambda: page.enter("nos/morte.ipynb", {})
    page.enter("nos/morte.ipynb", {})


def choose(**values):
    house.change("nos", lambda error: None, **values)


def line_of(path):
    cells = json.loads((SHIPPED / path).read_bytes())["cells"]
    return eval(line_code(cells, in_browser=False))


def patched(line):
    patch = json.loads(unescape(re.search('data-patch="(.*?)"', line.patch.value)[1]))
    return " ".join(patch["swapped"].values())


def edit(rule, code):
    editor = page.rule_editor(f"{rule.__module__}:{rule.__name__}", inspect.getsource(rule))
    editor.edit()
    editor.text.value = code
    editor.code.run()
    return editor


def test_the_three_files_make_the_edition(folder, tmp_path, monkeypatch):
    here = edition().check()
    assert (here.name, here.rules.nos.reaction_die) == ("Ferite aperte", "2d6")
    assert (len(here.creatures), len(here.weapons_of(nos.Weapon))) == (3, 2)
    paths = {each.path for each in here.pages}
    assert {"ferite.ipynb", "nos/attacco.ipynb", "appendici/crediti.ipynb"} <= paths
    assert not {path for path in paths if "hell-dawn" in path or "chat" in path}
    link = '<a href="../hell-dawn/base.html#h01">base</a>, <a href="indice.html">i</a>'
    assert here.unlinked(link, "appendici/crediti.ipynb") == 'base, <a href="indice.html">i</a>'
    (tmp_path / "altre.toml").write_text("malus_feriti = -4", encoding="utf-8")
    monkeypatch.setenv("NOS_RULES_FILE", str(tmp_path / "altre.toml"))
    assert (house.edition().nos.wound_penalty, house.edition().nos.reaction_die) == (-4, "d12")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("NOS = nos.Settings(", "Riga 2, «NOS = nos.Settings(». Qui c'è un errore di sintassi"),
        ("NOS = nos.Settings(reaction_die='d7')", "«d7»"),
        ("NOS = nos.Settings(dado='d6')", "un argomento che si chiami «dado»"),
        ("Regole = nos.Settings(reaction_die='d6')", "non legge «Regole»: chiamalo NOS"),
        ("NOME = 'La mia'", "chiamalo NAME"),
        ("ARMI = [nos.Weapon('asta', '1d6')]", "chiamalo WEAPONS"),
        ("NOS = nos.Settings(); NOS.with_condition('muto')", "vanno perse"),
        ("NOS = nos.Settings().with_rules(attack_modifiers=lambda a: a.pf)", "si chiami «pf»"),
        ("NOS = nos.Settings().with_rules(attack_modifiers=lambda a: None)", "deve restituire"),
        ("WEAPONS = [nos.Weapon('asta', '1d6')] * 2", "Due armi si chiamano «asta»"),
        ("LEAVE_OUT = ['nos', 'hell-dawn']", "Deve restare un gioco"),
        ("nos.Settings().with_setting('x', 1, [1, 2], key='x', label='X', rule='')", "range("),
        ("NOS = regole", "Riga 2, «NOS = regole». Il nome «regole» non esiste."),
        ("NOS = nos.Settings", "Riga 2. NOS deve essere un nos.Settings."),
        ("WEAPONS = ['spada']", "Riga 2. WEAPONS deve essere un elenco di armi"),
        ("LEAVE_OUT = ['hell_dwan']", "Forse intendevi «hell_dawn»"),
        ("LEAVE_OUT = ['appendici/crediti']", "resta in ogni edizione"),
        ("nos.Settings().with_setting('x', 1, range(2), key='corsa', label='', rule='')", "già"),
    ],
)
def test_a_faulty_file_stops_the_build_at_its_line(folder, tmp_path, code, said):
    (folder / "edizione.py").write_text(f"from nos_rules import nos\n{code}", encoding="utf-8")
    done = CliRunner().invoke(cli.main, ["site", str(tmp_path / "sito"), "--book", str(folder)])
    assert done.exit_code and not (tmp_path / "sito").exists()
    assert str(folder / "edizione.py") in done.output and said in done.output
    assert re.search(r"edizione.py(\. R|, r)iga 2\b", done.output)


@pytest.mark.parametrize("game", ["nos", "hell_dawn"])
def test_a_slip_in_an_action_that_nobody_prefers_is_found_too(folder, game):
    code = f"""from nos_rules import {game}
class Trip({game}.Action):
    key = label = "sgambetto"
    def perform(self, turn):
        turn.hurt(turn.actor.forza)
{game.upper()} = {game}.Settings().with_action(Trip)"""
    (folder / "edizione.py").write_text(code, encoding="utf-8")
    with pytest.raises(RulesError, match=r"edizione.py\. Riga 5.*si chiami «forza»"):
        edition().check()


def test_in_jupyterlab_the_samples_chapter_runs_where_it_was_put(tmp_path, monkeypatch):
    chapter = shutil.copytree(SAMPLE, tmp_path / "modello") / "ferite.ipynb"
    monkeypatch.setenv("NOS_BOOK", str(tmp_path))
    assert not edition().name
    monkeypatch.setenv("JPY_SESSION_NAME", str(chapter))
    cells, names = json.loads(chapter.read_bytes())["cells"], {}
    ran = [examples.run("".join(c["source"]), names) for c in cells if c["cell_type"] == "code"]
    assert "50%" in text(ran[1][1]) and "− ferite 2 = 12" in ran[2][0]


def test_a_file_saved_by_notepad_is_the_same_edition(folder):
    file = folder / "edizione.py"
    file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Chi ha metà" in marks.in_edition('<div data-notes="N10"></div>', house.edition())


def test_a_named_editions_choices_are_not_house_rules(folder):
    source = 'tira <span data-setting="nos.reaction_die">d12</span>\n<div data-notes="N03"></div>'
    own = marks.in_edition(source, house.current())
    assert "tira 2d6" in own and "nos-edition" in own and "nos-house" not in own
    attack = nos.Attack(replace(ADA, current_hp=6), ADA, settings=house.current().nos)
    assert [term.basis for term in attack.modifiers][-1] == "regola dell'edizione"
    choose(reaction_die="d6")
    assert "<strong>d6</strong> (invece di 2d6)" in marks.in_edition(source, house.current())


def test_the_summary_has_the_editions_own_rules(folder):
    cells = json.loads((SHIPPED / "nos/schermo.ipynb").read_bytes())["cells"]
    shown = marks.in_edition("".join(cells[0]["source"]), house.edition())
    for words in "Malus dei feriti", "metà dei suoi PF", "spingere", "colpire −2, difesa −2":
        assert words in shown


def test_an_added_setting_is_in_the_form_and_the_file(folder):
    form = HouseRulesForm()
    form.fields["nos", "wound_penalty"].set(-5)
    assert store.current().get(*house.KEY).text.split() == [
        *("[nos]", "malus_feriti", "=", "-5", "[hell_dawn]")
    ]
    file = write_house_rules(house.current())
    assert house.read_file(file.encode()) == house.current()
    (folder / "edizione.py").unlink()
    assert house.current().nos == nos.Settings(reaction_die="2d6")
    assert "«malus_feriti»" in text(line_of("nos/morte.ipynb"))


def test_a_save_opens_with_and_without_the_edition(folder):
    choose(wound_penalty=-5)
    save = nos.Fight.start([ADA], [ADA.on("avversari")], settings=house.current().nos).save()
    same = nos.Fight.open(save, house.edition().nos)
    assert (same.settings, same.notice) == (house.current().nos, "")
    plain = nos.Fight.open(save)
    assert all(name in plain.notice for name in ("malus_feriti", "spingere", "attack_modifiers"))
    assert b"current_hp <=" not in save


def test_a_link_opens_with_and_without_the_edition(folder, monkeypatch):
    choose(wound_penalty=-5)
    url = shared(SimulatorPanel())
    choose(wound_penalty=-2)
    data = links.read("incontro", url.partition("#")[2])["rules"]
    assert links.received("nos", data) == replace(house.current().nos, wound_penalty=-5)
    monkeypatch.setenv("NOS_BOOK", "")
    panel = visit(SimulatorPanel(), url)
    assert all(name in text(panel) for name in ("malus_feriti", "spingere", "attack_modifiers"))
    assert not panel.kept.borrowed and "Apri il link" in buttons(panel)


def test_taking_a_links_encounter_offers_its_rules():
    choose(least_damage=1)
    sender = SimulatorPanel()
    sender.kept.change(lambda now: replace(now, assumptions=replace(now.assumptions, runs=100)))
    url = shared(sender)
    choose(least_damage=0)
    panel = visit(SimulatorPanel(), url)
    buttons(panel)["Aggiungi l'incontro alla mia avventura"].click()
    assert house.current().nos.least_damage == 0
    buttons(panel)["Adotta le regole del link"].click()
    assert house.current().nos.least_damage == 1


def test_the_way_to_the_table_names_a_rule_that_stays_behind():
    gritty = nos.Settings().with_rules(wound=lambda health, damage, settings: health)
    assert re.search("Al tavolo valgono.*wound", text(SimulatorPanel(settings=gritty)))
    assert "Al tavolo valgono" not in text(SimulatorPanel())


def test_the_pickers_offer_its_creatures_and_weapons(folder):
    assert Catalogue().found("cinghiale") == [("edizione", "Cinghiale di palude")]
    bestiary, form = BestiaryPanel(), WeaponForm()
    bestiary.search.set("ferma acqua")
    assert bestiary.value.name == "Sanguisuga gigante"
    put(form, {"Armi di questa edizione": "falcione"})
    assert form.value == nos.Weapon("falcione", "1d10", initiative=-1)
    code = "from nos_rules import hell_dawn\nWEAPONS = [hell_dawn.Weapon('sciabola')]"
    (folder / "edizione.py").write_text(code, encoding="utf-8")
    slot = weapon_form.WeaponSlot("Arma")
    put(slot, {"Arma": "sciabola"})
    assert slot.value == hell_dawn.Weapon("sciabola")


def test_the_readers_rules_change_the_text_and_one_tap_goes_back():
    line = line_of("nos/reazione.ipynb")
    assert not text(line)
    buttons(Adopt("reaction_die"))["Adotta: d6"].click()
    assert "1 modifica rispetto al libro" in text(line)
    assert re.search(r">d6</span>.*: d6 \d", patched(line), re.S)  # the rule, then its example
    buttons(line)["Torna al libro"].click()
    assert (house.current(), patched(line)) == (HouseRules(), "")
    buttons(line)["Rimetti le mie"].click()
    assert house.current().nos.reaction_die == "d6"


def test_slow_outputs_follow_one_at_a_time_until_the_page_is_left(monkeypatch):
    monkeypatch.setattr(rules_line, "monotonic", count(step=0.1).__next__)  # one cell to a slice
    line = rules_line.RulesLine({}, {key: ("nos", "", f"print('={key}')") for key in "abc"})

    async def read():
        choose(reaction_die="d6")
        assert re.findall("=(.)\n", patched(line)) == ["a"]
        assert line.patch.value.count("ricalcolando") == 2
        while "=b" not in patched(line):
            await asyncio.sleep(0)
        line.close()
        await asyncio.sleep(5 * rules_line.PAUSE_SECONDS)
        assert "=c" not in patched(line)

    asyncio.run(read())


def test_a_figure_under_house_rules_is_not_called_the_books():
    choose(flight_dice="1d4")
    panel = DeflectionPanel()
    rule = nos.Settings.replaceable()["deflect"]
    edit(rule, f"{inspect.getsource(rule)}\n")
    assert "Senza questa modifica" in text(panel) and "regola del libro" not in text(panel)


def test_an_edited_rule_reaches_the_table_and_no_backup(new_page):
    editor = edit(WOUND, FELLS)
    assert not house.current().nos.replaced
    buttons(editor)["Usala in tutto il libro"].click()
    new_page()
    for settings in InForce("nos").value, GameTable().fight.settings:
        assert settings.rule(nos.wound)(nos.Health(20), 1, settings).hp == 0
    copy = backup.write_backup(backup.stored(store.current()))
    assert b"Condition.DEAD" not in copy
    store.install(store.MemoryStore())
    store.current().put(*backup.read_backup(copy))
    assert not house.current().nos.replaced
    assert "«wound» non è in uso" in text(line_of("nos/morte.ipynb"))


def test_restoring_an_edited_rule_takes_it_from_the_whole_book():
    editor = edit(WOUND, FELLS)
    buttons(editor)["Usala in tutto il libro"].click()
    buttons(editor)["Ripristina la regola del libro"].click()
    assert InForce("nos").value == house.current().nos == nos.Settings()


def test_rules_stored_by_a_release_keep_only_what_was_chosen():
    file = SAMPLES / "nos-2/regole-della-casa.toml"
    store.current().put(house.record(file.read_text(encoding="utf-8")))
    assert house.current() == HouseRules(nos=nos.Settings(reaction_die="2d6"))
    assert house.read_file(file).nos.round_seconds == 10


def by_brute_force(mine, theirs):
    """Both have 4 PF, CA 11 and 2 damage: a hit takes 11 on the d20, or 19 from 2 PF down."""

    def hits(hp):
        return Fraction(2 if hp <= 2 else 10, 20)

    @cache
    def win(a, b, actor):
        if a <= 0 or b <= 0:
            return Fraction(a > 0)
        p, q = hits(a), hits(b)
        if actor == "both":
            ends = (p * q, a - 2, b - 2), (p * (1 - q), a, b - 2), ((1 - p) * q, a - 2, b)
            return sum(w * win(x, y, actor) for w, x, y in ends) / (p + q - p * q)
        if actor == "a":
            return (p * win(a, b - 2, "b") + (1 - p) * q * win(a - 2, b, "a")) / (p + q - p * q)
        return (q * win(a - 2, b, "a") + (1 - q) * p * win(a, b - 2, "b")) / (p + q - p * q)

    shares = {"a": 66, "b": 66, "both": 12}  # of two d12 for initiative
    return float(sum(n * win(mine, theirs, first) for first, n in shares.items()) / 144)


def played(party, foes, settings, fights):
    ended = (nos.play_fight(party, foes, seed=n, settings=settings) for n in range(fights))
    return sum(each.winner == nos.Side.PARTY for each in ended) / fights


def test_the_duel_the_simulator_and_the_table_agree_with_brute_force(folder):
    settings = replace(house.edition().nos, wound_penalty=-8)
    club = nos.Weapon("clava", "2", natural=True)
    foe = nos.Combatant("B", 4, 11, weapon=club, temperament="coraggioso", current_hp=2)
    hero = nos.Combatant("A", 4, 11, weapon=club)
    right, exact = by_brute_force(4, 2), replace(settings, actions=(), conditions=())
    assert nos.duel_odds(hero, foe, settings=exact).win == pytest.approx(right)
    assert abs(nos.duel_odds(hero, foe).win - right) > 0.07
    with pytest.raises(RulesError, match="spinge"):
        nos.duel_odds(hero, foe, settings=settings)
    for rules in exact, settings:
        simulated = nos.simulate([hero], [foe], fights=1500, seed=1, settings=rules).win
        assert simulated == pytest.approx(right, abs=0.02)
    assert played([hero], [foe], settings, 200) == pytest.approx(right, abs=0.04)


def test_the_exact_panels_answer_without_the_shove_and_say_so(folder):
    hero, foe = (nos.Combatant(name, 4, 11) for name in "AB")
    for panel in DuelPanel(hero, foe), StancePanel(hero, foe), ComparisonPanel(hero, foe):
        assert panel.result and "le azioni di questa edizione: «spingere»" in text(panel)


def test_the_build_says_that_the_editions_files_are_published(folder, tmp_path):
    said = "\n".join(published.report(SHIPPED, folder, tmp_path / "sito"))
    assert "nel sito:\n  bestiario.csv\n  edizione.py\n  regole-della-casa.toml" in said


def test_the_boar_shoves_the_weak(folder):
    boar, lapo = edition().creatures["Cinghiale di palude"], nos.samples.ADVENTURERS["Lapo"]
    fight = nos.play_fight([lapo], [boar], seed=1, settings=house.edition().nos)
    assert "Lapo finisce a terra" in "\n".join(map(str, fight.events))


def test_the_manual_shows_the_sample_and_its_rules_are_short(folder):
    manual = (SHIPPED / "manuale/regole-della-casa.md").read_text(encoding="utf-8")
    code = (SAMPLE / "edizione.py").read_text(encoding="utf-8")
    for block in code.split("\n\n\n")[1:]:
        assert block in manual and block.count("\n") < 20
    chapter = json.loads((SAMPLE / "ferite.ipynb").read_bytes())["cells"]
    assert not [
        *marks.stale("".join(line for c in chapter for line in c["source"]), house.edition())
    ]
