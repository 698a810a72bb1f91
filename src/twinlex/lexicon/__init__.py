"""What a model has learned, as it is stored."""
