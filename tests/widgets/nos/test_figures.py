"""What each figure of NOS says, as its controls move. The values are worked out by hand."""

import pytest

from nos_rules import nos
from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.nos.actions import ReloadPanel, SpellPanel
from nos_widgets.nos.attack import DamagePanel, HitPanel, NaturalPanel, StanceOddsPanel
from nos_widgets.nos.checks import CheckPanel, ContestPanel, SavePanel
from nos_widgets.nos.declaration import MovementPanel, RoundPanel
from nos_widgets.nos.deflection import DeflectionAdvicePanel, DeflectionPanel
from nos_widgets.nos.dying import DyingPanel, WoundsPanel
from nos_widgets.nos.effects import EffectPanel, RoutinePanel
from nos_widgets.nos.morale import MoralePanel, TriggersPanel
from nos_widgets.nos.reaction import DialecticPanel, ReactionPanel
from nos_widgets.nos.regeneration import RegenerationPanel
from nos_widgets.nos.rest import RestPanel
from nos_widgets.nos.surprise import StealthPanel, SurprisePanel
from nos_widgets.nos.timing import ClockPanel, InitiativePanel
from nos_widgets.nos.unarmed import PunchPanel, UnarmedPanel
from tests.widgets.screen import figure, put, text

DICE = "Oppure scrivi i dadi veri"
LABELS = {name: each.label for name, each in nos.Settings.declared().items()}
CURE = {"Incantesimo o effetto": "Mani del guaritore"}


@pytest.mark.parametrize(
    ("make", "values", "said"),
    [
        # Ada has +4 to hit, 1d8+2 and CA 15; the orc the same blow, CA 14 and resistance 1.
        (HitPanel, {}, "colpisce 55%. Da 1 a 9: manca. Da 10 a 19: colpisce. Con 20:"),
        (HitPanel, {"CA dell'orco": 2}, "95%. Con 1: manca."),
        (NaturalPanel, {}, "colpisce 0%. Da 1 a 20: manca."),
        (NaturalPanel, {"CA dell'orco": 24}, "colpisce 5%"),
        (DamagePanel, {}, "Più FOR (+2): media 6,5. 3: 12,5%"),
        (DamagePanel, {"Resistenza dell'orco": 5}, "(5): media 1,9. 0: 37,5%, 1: 12,5%"),
        (StanceOddsPanel, {}, "difensivo CA 17: Colpisce 30% · 1,8 danni, Subisce un colpo 40%"),
        (StanceOddsPanel, {}, "brutale CA 10: Colpisce 65% · 5,1 danni, Subisce un colpo 75%"),
        # Ada deals (12 × 7,5 + 11)/20 and not (10 × 5,5 + 9)/20; the orc gains 5 faces of 5,5.
        (StanceOddsPanel, {}, "brutale: +1,9 danni inflitti, +1,4 subiti."),
        (PunchPanel, {"Resistenza del brigante": 3}, "0: 100%. Con un'armatura pesante: media 0,5"),
        (UnarmedPanel, {}, "boccale 1d3: Colpisce 55%, Ferisce 55%, Danni medi 2,25"),
        (UnarmedPanel, {"Resistenza del bersaglio": 3}, "pugno 1: Colpisce 65%, Ferisce 0%"),
        (CheckPanel, {}, "Ardua (15): riesce 50%. Da 1 a 10: fallisce. Da 11 a 20: riesce."),
        (CheckPanel, {}, "Leggendaria (25): riesce 0%"),
        (SavePanel, {}, "riesce 60%"),
        (ContestPanel, {"Vantaggio del primo": 0}, "primo: 47,5%. pareggio: 5%."),
        (SurprisePanel, {}, "vista: li nota 85%"),
        (SurprisePanel, {}, "visivo: li nota 60%"),
        (StealthPanel, {}, "Isotta lo scopre: 52,5%"),  # she wins the ties
        (ReactionPanel, {}, "d12: ostile 16,7%"),
        (ReactionPanel, {}, "2d6: ostile 2,8%, maldisposta 25%, indifferente 44,4%"),
        (ReactionPanel, {"Carisma": 15}, "2d6: ostile 0%, maldisposta 8,3%"),
        (DialecticPanel, {}, "peggiora: 20%. non cambia: 25%. migliora: 55%."),
        (DialecticPanel, {"Reazione di partenza": "ostile"}, "non cambia: 100%"),
        (ClockPanel, {}, "round: fermo. round: agisce."),
        (ClockPanel, {"Minuti di parole prima dello scontro": 1}, "minuto: fermo. round: agisce."),
        # +3 on a d6: ahead in 30 pairs of 36, level in 3.
        (InitiativePanel, {LABELS["initiative_die"]: "d6"}, "Isotta: 83,3%. insieme: 8,3%."),
        (RoundPanel, {}, "Prima del suo turno: CA 20, 25%. Poi: CA 20, 25%."),
        (RoundPanel, {LABELS["declaration"]: "al proprio turno"}, "CA 15, 50%. Poi: CA 20, 25%."),
        (RoundPanel, {"Ada sceglie": "scatto"}, "Poi: CA 13, 60%"),
        (MovementPanel, {}, "serve la carica"),
        (MovementPanel, {"Distanza del nemico (m)": 12}, "puoi attaccare"),
        (MovementPanel, {"Distanza del nemico (m)": 23}, "troppo lontano"),
        (MovementPanel, {"Distanza del nemico (m)": 23, "Arma": "lancia"}, "serve la carica"),
        (SpellPanel, {}, "1: 45%, 2: 20,3%"),  # a goblin wounds Lapo on a 10 or more
        (ReloadPanel, {"Azioni per ricaricare": 0}, "round 1, 2, 3, 4, 5, 6."),
        (ReloadPanel, {"Azioni per ricaricare": 2}, "2 attacchi. Tira nei round 1, 4."),
        (DeflectionPanel, {}, "cade 74,4%"),  # (12 × 26/36 + 1) / 13
        (DeflectionPanel, {}, "senza scudo: Colpi subiti 70%, con CA 14"),
        (DeflectionAdvicePanel, {"Livello dei PG": 3}, "livello. Deflette dal livello 3."),
        (DeflectionAdvicePanel, {}, "in gruppo. Non deflette."),
        (WoundsPanel, {}, "Il colpo, moribondo: −2 PF su 12. Poi 1 altro danno, morto"),
        (WoundsPanel, {}, "la cura, moribondo: 0 PF su 12. Bende e cura, cosciente: 2 PF"),
        (DyingPanel, {}, "al più 3 minuti. 0: 100%, 1: 80%, 2: 64%."),
        (DyingPanel, {LABELS["bandage_pauses"]: False}, "0: 80%, 1: 64%."),
        (RestPanel, {}, "guarito 37%"),  # 13 + 3d3 reaches 20 in 10 ways of 27
        (RestPanel, {"Giorni di riposo": 14}, "guarito 0%. 13: 11,1%"),
        (EffectPanel, CURE, "PF curati: media 3,5"),
        (EffectPanel, {}, "riesce 50%"),
        (RoutinePanel, {}, "da 1d4: media 4,35"),
        (RoutinePanel, {"Resistenza di Lapo": 1}, "da 1d4: media 2,7"),
        (RoutinePanel, {"Resistenza di Lapo": 1}, "da 3d4: media 3,8"),
        # 30 PF, less 9 and plus 3 each round. The blow that fells it is not healed.
        (RegenerationPanel, {}, "Se si rigenera: cade al round 5. PF: 24, 18, 12, 6."),
        (RegenerationPanel, {}, "Altrimenti: cade al round 4. PF: 21, 12, 3."),
        (RegenerationPanel, {"Danni subiti a ogni round": 2}, "ancora in piedi. PF: 30, 30,"),
        (MoralePanel, {}, "Da solo: morale 7: resta 58,3%. Da 1 a 7: resta."),
        (MoralePanel, {}, "Con il capo: morale 9: resta 75%"),
        (TriggersPanel, {}, "caduti: tira da 3 in su. PF che gli restano, su 20: non tira"),
        (TriggersPanel, {"Quanti sono all'inizio": 1}, "su 20: tira da 1 in giù"),
        (TriggersPanel, {"Indole": "pavido"}, "da 1 in su. PF che gli restano, su 20: tira da 10"),
    ],
)
def test_a_figure_answers(make, values, said):
    panel = make()
    put(panel, values)
    assert said in figure(panel)


@pytest.mark.parametrize(
    ("make", "values", "told"),
    [
        (HitPanel, {DICE: "10 5"}, "= 14 contro CA 14: colpito"),
        (DamagePanel, {DICE: "5"}, "d8 5 + FOR 2 − resistenza 1: 6 danni"),
        (UnarmedPanel, {DICE: "10 4"}, "− arma improvvisata 2 = 12 contro CA 12: colpito"),
        (ContestPanel, {DICE: "9 12"}, "Vince il secondo."),
        (StealthPanel, {DICE: "12 11"}, "non si accorge"),
        (ReactionPanel, {"Carisma": 15, DICE: "10"}, "d12 10 + CAR 2 = 12: amichevole"),
        (DialecticPanel, {DICE: "10"}, "la reazione diventa indifferente"),
        (InitiativePanel, {DICE: "2 5"}, "insieme"),
        (SpellPanel, {DICE: "6 15 3"}, "si spezza al 2º attacco"),
        (DeflectionPanel, {"L'oggetto è magico": True, DICE: "4 7"}, "vola a 4 m verso ovest"),
        (RestPanel, {DICE: "2 1 3"}, "19 PF su 20."),
        (MoralePanel, {DICE: "10"}, "cede"),
    ],
)
def test_real_dice(make, values, told):
    panel = make()
    put(panel, values)
    assert told in text(panel.roller)


def test_the_reader_s_house_rules_apply():
    house.save(HouseRules(nos=nos.Settings(common=12)), lambda _: None)
    assert "Comune (12): riesce 65%" in figure(CheckPanel())


def test_an_edited_rule_that_rolls_other_dice_redraws_the_faces():
    def steadier(who, source, commander, settings):
        return nos.roll_check(source, "Comune", source.roll("1d2").total, settings=settings)

    said = figure(MoralePanel(nos.Settings().with_rules(roll_morale=steadier)))
    assert "resta 62,5%. Da 1 a 2: decide un altro tiro." in said  # 9 or 8 and more, on a d20
