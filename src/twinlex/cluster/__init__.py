"""Runs the stages of a build here, or on a Ray cluster."""

from twinlex.cluster.local import Runner, runner

__all__ = ["Runner", "runner"]
