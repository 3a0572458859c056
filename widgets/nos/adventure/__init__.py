"""The reader's adventure: the party and the encounters that every NOS tool shares."""

from nos_widgets.nos.adventure.kept import KeptAdventure
from nos_widgets.nos.adventure.model import Adventure, Encounter, Member, families, listed

__all__ = ["Adventure", "Encounter", "KeptAdventure", "Member", "families", "listed"]
