"""The diagrams of NOS, drawn for the settings in force."""

from markupsafe import Markup

from nos_rules.explain import counted, signed
from nos_rules.nos import Settings
from nos_rules.nos.actions import Choice, guard, movement, what_else
from nos_widgets.diagrams import WIDTH, arrow, box, diagram, label, rectangle
from nos_widgets.kit import join
from nos_widgets.nos.sheets.creatures import creature


def encounter_flow(settings: Settings) -> Markup:
    """The steps of an encounter, from the first glimpse to the end of the fight."""
    again = 164 if settings.initiative_every_round else 239
    return diagram(
        "Come si svolge un incontro",
        "Prima la sorpresa, poi la reazione. Se si parla si può tentare la Dialettica; se si "
        "combatte si tira l'iniziativa e i round si ripetono finché una parte cede.",
        372,
        box(24, 1, 176, "Sorpresa", "prova di Percezione"),
        arrow((112, 44), (112, 66)),
        box(24, 66, 176, "Reazione", f"{settings.reaction_die} + CAR"),
        arrow((200, 87), (284, 87), (284, 112)),
        label(242, 81, "si parla", kind="nos-aside"),
        box(229, 112, 110, "Dialettica", "un minuto"),
        arrow((256, 155), (256, 172), (200, 172)),
        label(232, 187, "va male", kind="nos-aside"),
        arrow((304, 155), (304, 221)),
        box(229, 221, 110, "Tregua", "non si combatte"),
        arrow((112, 109), (112, 143)),
        label(120, 130, "si combatte", anchor="start", kind="nos-aside"),
        box(24, 143, 176, "Iniziativa", f"{settings.initiative_die} + DES + arma", kind="nos-tint"),
        arrow((112, 186), (112, 208)),
        box(24, 208, 176, "Round", "dichiarazioni, attacchi", "e prove di morale", kind="nos-tint"),
        arrow((60, 266), (60, 282), (4, 282), (4, again), (24, again)),
        label(4, 297, "un altro round", anchor="start", kind="nos-aside"),
        arrow((112, 266), (112, 326)),
        label(
            120, 292, "una parte è battuta,", "fugge o si arrende", anchor="start", kind="nos-aside"
        ),
        box(24, 326, 176, "Dopo lo scontro", "bende, prigionieri, riposo"),
    )


def health_track(settings: Settings) -> Markup:
    """N18: the four states of a creature, and what leads from one to another."""
    return diagram(
        "Dall'ultimo PF alla morte, e ritorno",
        "A 0 PF si diventa moribondi. Le bende stabilizzano e una cura rimette in piedi; "
        "un altro danno, un TS fallito o lo scadere del tempo uccidono.",
        252,
        box(1, 1, 150, "Cosciente", "almeno 1 PF"),
        arrow((56, 44), (56, 102)),
        label(50, 70, "finisce", "i PF", anchor="end", kind="nos-aside"),
        arrow((86, 102), (86, 44)),
        label(92, 70, "una cura lo porta", "sopra 0 PF", anchor="start", kind="nos-aside"),
        box(
            1,
            102,
            126,
            "Moribondo",
            "0 PF o meno" if settings.negative_hp else "0 PF",
            kind="nos-tint",
        ),
        arrow((127, 128), (213, 128)),
        label(170, 121, counted(settings.bandage_minutes, "minuto", "minuti"), kind="nos-aside"),
        label(170, 143, "di bende", kind="nos-aside"),
        box(213, 102, 126, "Stabilizzato", "0 PF, svenuto"),
        arrow((290, 102), (290, 24), (151, 24)),
        label(222, 17, "una cura, o il riposo", kind="nos-aside"),
        arrow((20, 145), (20, 236), (120, 236)),
        label(
            27,
            170,
            "un altro danno,",
            f"un TS su COS fallito ({settings.save_difficulty})",
            "o il tempo che scade",
            anchor="start",
            kind="nos-aside",
        ),
        arrow((320, 145), (320, 236), (220, 236)),
        label(313, 170, "un altro danno", anchor="end", kind="nos-aside"),
        box(120, 222, 100, "Morto"),
    )


def movement_bars(settings: Settings) -> Markup:
    """N08: how far each choice goes, and what is left to do after it."""
    metres = {
        choice: settings.rule(movement)(creature("chiunque"), choice, settings) for choice in Choice
    }
    scale = (WIDTH - 56) / max(metres.values())

    def bar(top: int, choice: Choice) -> Markup:
        change = sum(term.value for term in settings.rule(guard)(choice, settings=settings))
        cost = f", {signed(change)} alla CA" if change else ""
        length = max(2, metres[choice] * scale)
        return join(
            label(0, top + 13, choice.capitalize(), anchor="start", kind="nos-strong"),
            label(WIDTH, top + 13, what_else(choice) + cost, anchor="end", kind="nos-aside"),
            rectangle(1, top + 20, length, 14, "nos-tint"),
            label(length + 7, top + 31, f"{metres[choice]} m", anchor="start"),
        )

    return diagram(
        f"Quanta strada fa chi ha velocità base {settings.speed} m",
        "; ".join(f"{choice}: {length} metri" for choice, length in metres.items()),
        48 * len(Choice) - 10,
        *(bar(48 * at, choice) for at, choice in enumerate(Choice)),
    )
