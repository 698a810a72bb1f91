"""Memory that the C library has kept for later, although it was freed."""

import ctypes
import sys


def trim() -> None:
    """Hand it back to the system. glibc keeps each thread's largest need, so the stages of a build would add up."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
