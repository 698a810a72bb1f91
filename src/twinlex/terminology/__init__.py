"""The terms of a text, found without a build: word sequences, ranked by how they are used here and elsewhere."""
