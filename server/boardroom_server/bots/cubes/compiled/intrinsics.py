"""What processors do in an instruction or a few, and numba has no word for: bit counts and vectors of floats.

numba leaves short loops unvectorised. LLVM splits these vectors into whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_FAST = ("fast",)


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector({width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(_FLOAT, vector.width))


@intrinsic
def count_bits(_: Any, bits: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, values: builder.ctpop(values[0])


@intrinsic
def lowest_field(_: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set. There must be one."""
    never_zero = ir.Constant(ir.IntType(1), 1)
    return types.int64(types.uint64), lambda context, builder, signature, values: builder.cttz(values[0], never_zero)


def row_loader(width: int) -> Any:
    """Makes `load(array, row)` for contiguous float32 arrays whose rows are this wide."""

    @intrinsic
    def load(_: Any, array: Any, row: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.load(_row_address(context, builder, array, values, width), align=4)

        return Vector(width)(array, types.int64), generate

    return load


@intrinsic
def store(_: Any, array: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _row_address(context, builder, array, values, vector.width), align=4)

    return types.void(array, types.int64, vector), generate


@intrinsic
def scaled(_: Any, vector: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(ir.Constant(values[0].type, None), values[1], _INDEX(0))
        spread = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, vector.width), None))
        return builder.fmul(values[0], spread, flags=_FAST)

    return vector(vector, types.float32), generate


@intrinsic
def rectified(_: Any, vector: Any) -> Any:
    """Zero in place of every negative element."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = ir.Constant(values[0].type, None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[0], zero)

    return vector(vector), generate


@intrinsic
def total(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(_FLOAT, [_FLOAT, values[0].type])
        add_up = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fadd.v{vector.width}f32")
        return builder.call(add_up, [_FLOAT(0), values[0]], fastmath=_FAST)

    return types.float32(vector), generate


def _row_address(context: Any, builder: Any, array: Any, values: Any, width: int) -> Any:
    start = context.make_array(array)(context, builder, values[0]).data
    address = builder.gep(start, [builder.mul(values[1], values[1].type(width))])
    return builder.bitcast(address, ir.VectorType(_FLOAT, width).as_pointer())


def _define_operators(instruction: str, *operators: Callable[[Any, Any], Any]) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*values, flags=_FAST)

        return left(left, right), generate

    def for_vectors(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if isinstance(left, Vector) and left == right else None

    for each in operators:
        overload(each, jit_options={"forceinline": True}, strict=False)(for_vectors)


_define_operators("fadd", operator.add, operator.iadd)
_define_operators("fsub", operator.sub, operator.isub)
_define_operators("fmul", operator.mul)
