"""From one tool to the next: the links that carry an encounter."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from nos_rules.nos import Combatant, Settings
from nos_widgets import contents, house, kit, links
from nos_widgets.nos.adventure.assumptions import Assumptions
from nos_widgets.nos.adventure.model import Adventure, Encounter

KIND = "incontro"
START = "inizia=1"  # the fragment with which the table starts the current encounter at once


def encounter_data(adventure: Adventure, settings: Settings) -> dict[str, Any]:
    """What a link holds of the party and of the current encounter."""
    return {
        "name": adventure.encounter.name,
        "party": [who.to_dict() for who in adventure.party],
        "foes": [who.to_dict() for who in adventure.encounter.foes],
        "surprised": adventure.encounter.surprised,
        "assumptions": adventure.assumptions.to_dict(),
        "rules": links.changed(settings),
    }


def read_encounter(data: dict[str, Any]) -> tuple[Adventure, Settings]:
    """The adventure of one encounter that a link holds, and its house rules."""
    party, foes = (
        tuple(map(Combatant.from_dict, links.part(data, side, list))) for side in ("party", "foes")
    )
    encounter = Encounter(links.part(data, "name"), foes, surprised=data.get("surprised"))
    assumptions = Assumptions.from_dict(data.get("assumptions", {}))
    adventure = Adventure((), (encounter,), assumptions=assumptions).with_party(party)
    adventure.check_room(Adventure())
    return adventure, links.received("nos", links.part(data, "rules"))


def odds_url(
    name: str, party: Sequence[Combatant], foes: Sequence[Combatant], settings: Settings
) -> str:
    """The simulator on these sides as they stand. It runs at once, and stores nothing."""
    sides = Adventure((), (Encounter(name, tuple(foes)),)).with_party(party)
    data = encounter_data(sides, settings)
    return f"{contents.url('strumenti/simulatore.ipynb')}#{links.fragment(KIND, data)}"


def table_url() -> str:
    """The table, about to start the current encounter."""
    return f"{contents.url('strumenti/tavolo.ipynb')}#{START}"


def not_at_the_table(settings: Settings) -> Markup:
    """A warning, where a chapter's tool has rules of its own."""
    there = house.current().nos
    if settings == there:
        return Markup()
    said = "Al tavolo valgono le regole del resto del libro, non quelle di questa pagina."
    lost = links.differences(settings, there), links.left_out(settings, there)
    return kit.problem(" ".join(filter(None, (said, *lost))))
