from twinlex.plots.plot import plot

__all__ = ["plot"]
