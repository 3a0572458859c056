"""The diagrams of Hell Dawn, drawn for the settings in force."""

from nos_rules.explain import signed, total_of
from nos_rules.hell_dawn import Circumstances, Cover, Settings, Size
from nos_rules.hell_dawn.circumstances import circumstance_terms
from nos_rules.hell_dawn.firearms import metres, range_bands
from nos_widgets.figures import Band, Figure, Tone, diagram, ruler
from nos_widgets.figures.shapes import WIDTH, label, moved, path, person, ring


def range_ruler(weapon_range: int, settings: Settings) -> Figure:
    """H19: the bands of a weapon's range, to scale."""
    lane = [
        Band(
            times * weapon_range, signed(value) if value else "0", Tone.POOR if value else Tone.FAIR
        )
        for times, value in range_bands(settings).items()
    ]
    end = round(lane[-1].end * 1.25)
    drawn = ruler({"": [*lane, Band(end, "inefficace", Tone.EMPTY)]}, end)
    return drawn.titled(f"L'AC secondo la distanza, con una portata di {metres(weapon_range)}")


# Each scene is drawn about x = 0, on the ground at y = 0.
_BUSH = "M-20 0c-8-10-2-22 6-18 0-12 14-14 16-4 8-7 17 2 13 11 7 2 6 11 2 11z"
_WALL = "M-20 0v-27h40V0zM-20-9h40M-20-18h40M-7 0v-9M7 0v-9M0-9v-9M-7-18v-9M7-18v-9"
SCENES = {
    Cover.OPEN: person(0, 0),
    Cover.NONE: person(0, 0) + path("M-24 0v-12h10V0M20 0v-40M14-40h12", Tone.EMPTY),
    Cover.PRONE: person(0, 0, prone=True),
    Cover.SOFT: person(0, 0) + path(_BUSH, Tone.FAIR),
    Cover.SOLID: person(0, 0) + path(_WALL, Tone.EMPTY),
    Cover.HIDDEN: path("M-20 0v-46h40V0zM-20-15h40M-20-31h40M0 0v-15M0-31v-15", Tone.EMPTY),
}


def cover_scenes(settings: Settings, chosen: Cover | None = None) -> Figure:
    """H23: what the shooter sees of a target, and what it does to the shooter's AC."""
    step = WIDTH / len(SCENES)

    def effect(cover: Cover) -> str:
        if cover is Cover.HIDDEN:
            return "no"
        change = total_of(circumstance_terms(Circumstances(cover=cover), Size.HUMAN, settings))
        return signed(change) if change else "0"

    def scene(at: int, cover: Cover) -> str:
        first, _, rest = cover.rpartition(" ")
        words = label(0, 16, effect(cover), kind="strong")
        words += label(0, 28, first, kind="tiny") + label(0, 38, rest, kind="tiny")
        marked = ring(2 - step / 2, -48, step - 4, 90) * (cover is chosen)
        return moved((at + 0.5) * step, 49, SCENES[cover] + path("M-25 0H25") + words + marked)

    return diagram(
        "Che cosa vede chi spara, e come cambia la sua AC",
        " ".join(f"{cover}: {effect(cover)}." for cover in SCENES),
        92,
        *(scene(at, cover) for at, cover in enumerate(SCENES)),
    )
