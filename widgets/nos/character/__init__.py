"""A NOS player's live sheet."""
