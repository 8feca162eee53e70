"""A layer of the network as vector instructions. Written as loops it is not vectorised, and takes ten times as long."""

from typing import Any

from llvmlite import ir
from numba import void
from numba.extending import intrinsic

_FLOAT_BYTES = 4


@intrinsic
def rectified_layer(_typing: Any, inputs: Any, weights: Any, bias: Any, outputs: Any) -> Any:
    """outputs = max(0, inputs @ weights + bias), for float32 arrays. The weights are a field of a record."""

    width = weights.shape[1]
    units = ir.VectorType(ir.FloatType(), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        values, matrix, offsets, result = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args, arguments, strict=True)
        )

        def row(start: Any, number: int) -> Any:
            return builder.bitcast(builder.gep(start, [ir.IntType(32)(number * width)]), units.as_pointer())

        total, zero = builder.load(row(offsets, 0), align=_FLOAT_BYTES), units(None)
        for number in range(weights.shape[0]):
            value = builder.load(builder.gep(values, [ir.IntType(32)(number)]))
            first = builder.insert_element(zero, value, ir.IntType(32)(0))
            everywhere = builder.shuffle_vector(first, zero, ir.VectorType(ir.IntType(32), width)(None))
            total = builder.fadd(total, builder.fmul(everywhere, builder.load(row(matrix, number), align=_FLOAT_BYTES)))
        rectified = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
        builder.store(rectified, row(result, 0), align=_FLOAT_BYTES)

    return void(inputs, weights, bias, outputs), generate
