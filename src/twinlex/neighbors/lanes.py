"""LLVM vectors over the array arguments of an intrinsic. LLVM splits them to fit any processor."""

from dataclasses import dataclass
from typing import Any

from llvmlite import ir

INT = ir.IntType(32)


@dataclass(frozen=True)
class Lanes:
    context: Any
    builder: Any
    signature: Any
    arguments: Any
    count: int

    def address(self, array: int, at: Any) -> Any:
        """Of element `at`, counted flat, of the argument at position `array`."""
        return self.builder.gep(self._array(array).data, [at])

    def extent(self, array: int, axis: int) -> Any:
        return self.builder.extract_value(self._array(array).shape, axis)

    def load(self, array: int, at: Any) -> Any:
        vector = ir.VectorType(self.context.get_data_type(self.signature.args[array].dtype), self.count)
        return self.builder.load(self.builder.bitcast(self.address(array, at), vector.as_pointer()), align=4)

    def store(self, array: int, at: Any, values: Any) -> None:
        self.builder.store(values, self.builder.bitcast(self.address(array, at), values.type.as_pointer()), align=4)

    def splat(self, value: Any) -> Any:
        first = self.builder.insert_element(ir.VectorType(value.type, self.count)(None), value, INT(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(INT, self.count)(None))

    def _array(self, array: int) -> Any:
        return self.context.make_array(self.signature.args[array])(self.context, self.builder, self.arguments[array])
