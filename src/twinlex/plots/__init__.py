"""Pictures of a model. Laying out a map needs no matplotlib; drawing it does."""
