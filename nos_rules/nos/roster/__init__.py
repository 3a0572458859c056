"""Rosters: combatants to and from CSV files and workbooks."""

from nos_rules.nos.roster.read import read_roster
from nos_rules.nos.roster.write import roster_csv, roster_xlsx

__all__ = ["read_roster", "roster_csv", "roster_xlsx"]
