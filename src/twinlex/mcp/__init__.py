"""twinlex as tools for an assistant, by the Model Context Protocol. No tool changes anything."""
