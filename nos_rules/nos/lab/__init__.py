"""Who wins, and what to do: exact duels, the best stance, and simulated encounters."""
