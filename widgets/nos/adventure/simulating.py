"""An adventure as the simulator takes it, and the verdicts that it keeps."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from nos_rules import nos
from nos_rules.handling import changes
from nos_rules.nos.lab import encounter as lab
from nos_rules.nos.lab.assumed import told
from nos_rules.nos.lab.delve import Dungeon, Stage
from nos_widgets.nos.adventure.model import Adventure, Encounter


def fight_of(adventure: Adventure, encounter: Encounter, settings: nos.Settings) -> lab.Encounter:
    """One encounter, against the party as it is now."""
    given, party = adventure.assumptions, adventure.party
    tactics = given.party_tactics(party), given.foes.tactics()
    return lab.Encounter(
        party, encounter.foes, *tactics, encounter.surprised, given.morale, settings
    )


def dungeon_of(adventure: Adventure, settings: nos.Settings) -> Dungeon:
    """All the encounters that are still ahead, in a row."""
    given = adventure.assumptions
    return Dungeon(
        adventure.party,
        [Stage(e.foes, e.name, rest=e.rest, surprised=e.surprised) for e in adventure.ahead],
        turn_back=given.turn_back / 100,
        tactics=given.party_tactics(adventure.party),
        foe_tactics=given.foes.tactics(),
        morale=given.morale,
        settings=settings,
    )


def digest(adventure: Adventure, encounter: Encounter, settings: nos.Settings) -> str:
    """Of all that an encounter's verdict rests on."""
    given = replace(adventure.assumptions, runs=100, seed=0, turn_back=0)
    sheets = [who.to_dict() for who in (*adventure.party, *encounter.foes)]
    parts = sheets, encounter.surprised, given, settings.to_dict(), sorted(changes(settings))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def tactics_told(
    adventure: Adventure, encounters: Sequence[Encounter], settings: nos.Settings
) -> str:
    """The tactics that the verdicts on some encounters assume."""
    return told([fight_of(adventure, each, settings) for each in encounters])


def with_verdict(adventure: Adventure, key: str, verdict: str, settings: nos.Settings) -> Adventure:
    """With a verdict on each encounter whose `digest` is still the one that was simulated."""
    encounters = tuple(
        replace(each, verdict=verdict, digest=key)
        if digest(adventure, each, settings) == key
        else each
        for each in adventure.encounters
    )
    return replace(adventure, encounters=encounters)


def verdict_of(adventure: Adventure, encounter: Encounter, settings: nos.Settings) -> str:
    """The verdict kept for an encounter, unless something has changed since."""
    holds = encounter.verdict and encounter.digest == digest(adventure, encounter, settings)
    return encounter.verdict if holds else ""
