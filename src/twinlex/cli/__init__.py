"""The command line. Each command is a module with one function, `command`, that calls the Python API."""
