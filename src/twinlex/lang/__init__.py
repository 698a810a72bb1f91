"""How words are built: their inflections and the parts of compounds."""
