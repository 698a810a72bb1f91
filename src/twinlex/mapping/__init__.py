"""Ways to bring two languages into one space."""

from twinlex.mapping.transform import Transform

__all__ = ["Transform"]
