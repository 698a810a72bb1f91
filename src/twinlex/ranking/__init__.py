"""From a query to its answer. Everything here runs on NumPy alone, so that a look-up starts at once."""
