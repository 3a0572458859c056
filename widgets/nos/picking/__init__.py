"""Choosing a combatant: from the lists, by editing a sheet, or by pasting a stat block."""
