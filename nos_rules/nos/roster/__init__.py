"""Rosters: combatants to and from CSV files, workbooks and DataFrames."""
