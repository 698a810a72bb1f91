"""Vector instructions as LLVM's portable vectors, which it lowers to AVX-512, AVX2, SSE or NEON.

The code here runs while numba compiles: each operation on a `Vector` emits an instruction, and Python's own loops
unroll.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from llvmlite import binding, ir
from numba import config
from numba.core import cgutils
from numba.extending import intrinsic

FLOAT, INT32, INT64 = ir.FloatType(), ir.IntType(32), ir.IntType(64)


_X86 = binding.get_process_triple().startswith("x86")


def _register_lanes() -> int:
    features = config.CPU_FEATURES
    if features is None:
        features = binding.get_host_cpu_features().flatten() if _X86 else ""
    return 16 if "+avx512f" in features else 8 if "+avx," in features else 4


LANES = _register_lanes()
REGISTERS = 16 if _X86 and LANES < 16 else 32


@dataclass(frozen=True)
class Vector:
    code: "Code"
    value: Any

    @property
    def lanes(self) -> int:
        return int(self.value.type.count)

    def _like(self, other: "Vector | float") -> Any:
        return other.value if isinstance(other, Vector) else ir.Constant(self.value.type, [other] * self.lanes)

    def _new(self, value: Any) -> Self:
        return type(self)(self.code, value)

    def __add__(self, other: "Vector | float") -> Self:
        return self._new(self.code.builder.fadd(self.value, self._like(other)))

    def __sub__(self, other: "Vector | float") -> Self:
        return self._new(self.code.builder.fsub(self.value, self._like(other)))

    def __mul__(self, other: "Vector | float") -> Self:
        return self._new(self.code.builder.fmul(self.value, self._like(other)))

    def __truediv__(self, other: "Vector | float") -> Self:
        return self._new(self.code.builder.fdiv(self.value, self._like(other)))

    def __abs__(self) -> Self:
        return self._call("fabs", self.value)

    def plus_product(self, a: "Vector", b: "Vector") -> Self:
        """`self + a * b`, in one instruction where the processor has one."""
        return self._call("fmuladd", a.value, b.value, self.value)

    def if_above(self, bound: "Vector | float", then: "Vector | float", otherwise: "Vector | float") -> Self:
        above = self.code.builder.fcmp_ordered(">", self.value, self._like(bound))
        return self._new(self.code.builder.select(above, self._like(then), self._like(otherwise)))

    def polynomial(self, coefficients: Sequence[float]) -> "Vector":
        """Highest power first."""
        total = self._new(self._like(coefficients[0]))
        for coefficient in coefficients[1:]:
            total = self._new(self._like(coefficient)).plus_product(total, self)
        return total

    def pick(self, other: "Vector", lanes: Sequence[int]) -> Self:
        """The given lanes of `self` followed by `other`."""
        mask = ir.Constant(ir.VectorType(INT32, len(lanes)), list(lanes))
        return self._new(self.code.builder.shuffle_vector(self.value, other.value, mask))

    def _call(self, name: str, *arguments: Any) -> Self:
        return self._new(self.code.call(f"llvm.{name}.v{self.lanes}f32", self.value.type, *arguments))


@dataclass(frozen=True)
class Code:
    """Emits instructions. Memory is named by integer addresses, so that rows of any tables can stand in one list."""

    builder: Any

    def load(self, address: Any, at: Any = 0, lanes: int = LANES) -> Vector:
        return Vector(self, self.builder.load(self._pointer(address, at, ir.VectorType(FLOAT, lanes)), align=4))

    def store(self, address: Any, at: Any, vector: Vector) -> None:
        self.builder.store(vector.value, self._pointer(address, at, vector.value.type), align=4)

    def splat(self, number: Any, lanes: int = LANES) -> Vector:
        empty = ir.Constant(ir.VectorType(FLOAT, lanes), None)
        first = Vector(self, self.builder.insert_element(empty, number, INT32(0)))
        return first.pick(first, [0] * lanes)

    def constant(self, numbers: Sequence[float]) -> Vector:
        return Vector(self, ir.Constant(ir.VectorType(FLOAT, len(numbers)), list(numbers)))

    def unpack(self, values: Any) -> list[Any]:
        return list(cgutils.unpack_tuple(self.builder, values))

    def floats(self, address: Any, count: int) -> list[Any]:
        return [self.builder.load(self._pointer(address, i, FLOAT)) for i in range(count)]

    def addresses(self, address: Any, count: int) -> list[Any]:
        return [self.builder.load(self._pointer(address, 2 * i, INT64)) for i in range(count)]

    def prefetch(self, address: Any, at: Any) -> None:
        pointer = self._pointer(address, at, ir.IntType(8))
        self.call("llvm.prefetch.p0", ir.VoidType(), pointer, INT32(0), INT32(3), INT32(1))

    def variable(self) -> "Variable":
        return Variable(self, cgutils.alloca_once_value(self.builder, ir.Constant(ir.VectorType(FLOAT, LANES), None)))

    @contextmanager
    def across(self, width: Any) -> Iterator[Any]:
        """A loop over a row of `width` floats, a register at a time."""
        with cgutils.for_range_slice(self.builder, INT64(0), width, INT64(LANES)) as (at, _):
            yield at

    def call(self, name: str, returns: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(returns, [argument.type for argument in arguments])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), arguments)

    def _pointer(self, address: Any, at: Any, kind: Any) -> Any:
        floats = self.builder.inttoptr(address, FLOAT.as_pointer())
        element = self.builder.gep(floats, [INT64(at) if isinstance(at, int) else at])
        return self.builder.bitcast(element, kind.as_pointer())


@dataclass(frozen=True)
class Variable:
    """A vector that a loop changes. It starts at zero, and LLVM keeps it in a register."""

    code: Code
    slot: Any

    def get(self) -> Vector:
        return Vector(self.code, self.code.builder.load(self.slot))

    def set(self, vector: Vector) -> None:
        self.code.builder.store(vector.value, self.slot)


def sums(vectors: Sequence[Vector]) -> Vector:
    """One vector whose lane i is the sum of all lanes of `vectors[i]`. Their number is a power of two."""
    count = len(vectors)
    while len(vectors) > 1:
        lanes = vectors[0].lanes
        pairs = list(zip(vectors[::2], vectors[1::2], strict=True))
        if lanes * len(vectors) > count:
            vectors = [a.pick(b, range(0, 2 * lanes, 2)) + a.pick(b, range(1, 2 * lanes, 2)) for a, b in pairs]
        else:
            vectors = [a.pick(b, range(2 * lanes)) for a, b in pairs]
    total = vectors[0]
    while total.lanes > count:
        total = total.pick(total, range(0, total.lanes, 2)) + total.pick(total, range(1, total.lanes, 2))
    return total


def instructions(signature: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Turn `emit(code, *arguments)` into a function that kernels call with the arguments alone."""

    def define(emit: Callable[..., None]) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            emit(Code(builder), *arguments)
            return context.get_dummy_value()

        def typer(*_: Any) -> Any:
            return signature, generate

        typer.__name__ = emit.__name__
        typer.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
        return intrinsic(typer)

    return define
