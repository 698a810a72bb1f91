"""A user's model, index and decisions, and the documents of their own from which newer ones are built."""

from twinlex.workspace.edition import Edition
from twinlex.workspace.workspace import Workspace

__all__ = ["Edition", "Workspace"]
