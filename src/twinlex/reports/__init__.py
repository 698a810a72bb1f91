"""Pictures of a model, and the report that compares methods."""
