"""A model's vectors and pairs in the formats of other tools."""

from twinlex.exports.formats import FORMATS, export

__all__ = ["FORMATS", "export"]
