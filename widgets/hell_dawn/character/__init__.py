"""A Hell Dawn player's live sheet."""
