"""The book's widgets and the hosts that show them. No rule lives here: see `nos_rules`."""
