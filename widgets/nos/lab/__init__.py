"""The laboratory's widgets: the duel, the best stance, the simulator and the author's questions."""
