"""Users' files and web journals, read as documents."""

from twinlex.sources.document import Document

__all__ = ["Document"]
