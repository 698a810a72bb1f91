from twinlex.plots.layout import Point, place

__all__ = ["Point", "place"]
