"""The errors that users are meant to see."""


class TwinlexError(Exception):
    """A failure with a message that says what is wrong, where, and what to do."""


class InputError(TwinlexError, ValueError):
    """A file, option or query that twinlex cannot use."""


class LimitError(InputError):
    """Input past one of the stated limits."""


class TrainingError(TwinlexError):
    """Training or alignment could not produce usable numbers."""
