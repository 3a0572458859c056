"""The diagrams of NOS, drawn for the settings in force."""

from nos_rules.explain import counted, signed, total_of
from nos_rules.nos import Settings, Weapon, samples
from nos_rules.nos.actions import (
    Choice,
    allowed_actions,
    guard,
    metres_short,
    movement,
    reach,
    what_else,
)
from nos_widgets.figures import Band, Figure, Tone, diagram, ruler
from nos_widgets.figures.shapes import arrow, box, label
from nos_widgets.nos.sheets.creatures import creature

RULER = 40  # metres
WALKER = creature("chiunque")


def encounter_flow(settings: Settings) -> Figure:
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
        label(242, 81, "si parla", kind="aside"),
        box(229, 112, 110, "Dialettica", "un minuto"),
        arrow((256, 155), (256, 172), (200, 172)),
        label(232, 187, "va male", kind="aside"),
        arrow((304, 155), (304, 221)),
        box(229, 221, 110, "Tregua", "non si combatte"),
        arrow((112, 109), (112, 143)),
        label(120, 130, "si combatte", anchor="start", kind="aside"),
        box(24, 143, 176, "Iniziativa", f"{settings.initiative_die} + DES + arma", tone=Tone.POOR),
        arrow((112, 186), (112, 208)),
        box(24, 208, 176, "Round", "dichiarazioni, attacchi", "e prove di morale", tone=Tone.POOR),
        arrow((60, 266), (60, 282), (4, 282), (4, again), (24, again)),
        label(4, 297, "un altro round", anchor="start", kind="aside"),
        arrow((112, 266), (112, 326)),
        label(120, 292, "una parte è battuta,", "fugge o si arrende", anchor="start", kind="aside"),
        box(24, 326, 176, "Dopo lo scontro", "bende, prigionieri, riposo"),
    )


def health_track(settings: Settings) -> Figure:
    """N18: the four states of a creature, and what leads from one to another."""
    return diagram(
        "Dall'ultimo PF alla morte, e ritorno",
        "A 0 PF si diventa moribondi. Le bende stabilizzano e una cura rimette in piedi; "
        "un altro danno, un TS fallito o lo scadere del tempo uccidono.",
        252,
        box(1, 1, 150, "Cosciente", "almeno 1 PF"),
        arrow((56, 44), (56, 102)),
        label(50, 70, "finisce", "i PF", anchor="end", kind="aside"),
        arrow((86, 102), (86, 44)),
        label(92, 70, "una cura lo porta", "sopra 0 PF", anchor="start", kind="aside"),
        box(
            1,
            102,
            126,
            "Moribondo",
            "0 PF o meno" if settings.negative_hp else "0 PF",
            tone=Tone.POOR,
        ),
        arrow((127, 128), (213, 128)),
        label(170, 121, counted(settings.bandage_minutes, "minuto", "minuti"), kind="aside"),
        label(170, 143, "di bende", kind="aside"),
        box(213, 102, 126, "Stabilizzato", "0 PF, svenuto"),
        arrow((290, 102), (290, 24), (151, 24)),
        label(222, 17, "una cura, o il riposo", kind="aside"),
        arrow((20, 145), (20, 236), (120, 236)),
        label(
            27,
            170,
            "un altro danno,",
            "un TS su COS fallito",
            "o il tempo che scade",
            anchor="start",
            kind="aside",
        ),
        arrow((320, 145), (320, 236), (220, 236)),
        label(313, 170, "un altro danno", anchor="end", kind="aside"),
        box(120, 222, 100, "Morto"),
    )


def movement_bars(
    settings: Settings, weapon: Weapon = samples.WEAPONS["pugnale"], distance: int | None = None
) -> Figure:
    """N08: how far each choice goes, and how much further a weapon then strikes."""
    lanes, reaching = {}, []
    for choice in Choice:
        metres = settings.rule(movement)(WALKER, choice, settings)
        change = total_of(settings.rule(guard)(choice, settings=settings))
        name = f"{choice.capitalize()}: {what_else(choice)}"
        lane = [Band(metres, f"{metres} m", Tone.SPECIAL)]
        if allowed_actions(choice):
            lane.append(Band(metres + reach(weapon, settings), "portata", Tone.FAIR))
            reaching += [choice] * (
                not metres_short(WALKER, choice, weapon, distance or 0, settings)
            )
        lanes[name + f", {signed(change)} alla CA" * bool(change)] = [
            *lane,
            Band(RULER, "", Tone.EMPTY),
        ]
    result = {0: "troppo lontano", 1: "serve la carica"}.get(len(reaching), "puoi attaccare")
    title = f"Con velocità base {settings.speed} m"
    return ruler(lanes, RULER, distance).titled(title, "" if distance is None else result)
