"""Support for compiled kernels. Importing `jit` or `simd` loads numba, which look-ups must never do."""
