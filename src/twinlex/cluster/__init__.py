"""Runs the stages of a build here, or on a Ray cluster."""

from contextlib import AbstractContextManager, nullcontext

from twinlex.cluster.local import Runner
from twinlex.extras import require

__all__ = ["Runner", "runner"]


def runner(address: str | None = None) -> AbstractContextManager[Runner]:
    """This machine, or the Ray cluster whose head is at `address`."""
    if address is None:
        return nullcontext(Runner())
    require("ray", extra="cluster", purpose="Running on a cluster")
    from twinlex.cluster.remote import connected

    return connected(address)
