"""Who wins, and what to do. A module for each question; `exact` and `simulator` do the work."""
