"""Finding, ordering and calibrating the candidates for a translation."""
