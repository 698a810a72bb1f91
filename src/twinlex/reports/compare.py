from twinlex.study.compare import compare

__all__ = ["compare"]
