"""The loops behind `simulate` and `simulate_delve`: many fights, with the dice rolled."""
