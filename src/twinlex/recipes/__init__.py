"""The stages, chained."""
