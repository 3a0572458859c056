"""A combatant's sheet: the forms in which it is typed, and the cards on which it is read."""
