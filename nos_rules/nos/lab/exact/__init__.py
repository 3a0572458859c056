"""The solvers behind `duel_odds` and `best_stance`: two duellists, and every roll weighed."""
