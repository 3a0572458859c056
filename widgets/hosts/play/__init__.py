"""`nos play`: the book in Voilà, on loopback."""
