"""A player's own character, in either game: kept, printed, and handed over by a link."""
