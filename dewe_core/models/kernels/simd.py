"""`Lanes`: a register of floats, which numba treats as one value.

It is LLVM's portable vector type, which becomes one register of AVX-512 or AVX2, two of NEON or SSE, or plain
floats, so the kernels are written once for every CPU. These functions work only in compiled code.
"""

import operator
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from dewe_core.arrays import Floats
from dewe_core.compiling import compiled

LANES = 16 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[-1] else 8
"""The width of a `Lanes`. A kernel holds a dozen of them, and wider ones would not fit in this CPU's registers."""
LINE = 16
"""The floats in a cache line."""
Lanes = Any
"""For annotations: Python never sees such a value."""

# With no reference counting (`_nrt`), an array costs nothing to pass; in return a kernel cannot allocate.
_OPTIONS = {"error_model": "numpy", "_nrt": False}
_SHARED_SOURCES = ("simd.py", "primitives.py", "groups.py", "sampling.py", "kernel.py")

inline = njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)
"""Compiles a part of a kernel."""
kernel = compiled([Path(__file__).with_name(name) for name in _SHARED_SOURCES], **_OPTIONS)
"""Compiles a function that Python calls."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)
# Lets a multiply and an add fuse, and nothing more: NaN must still spread, so that divergence shows.
_FUSE = ("contract",)


def table(rows: int, dim: int) -> Floats:
    """Zeros, with each row padded to whole cache lines and starting on one."""
    width = -(-dim // LINE) * LINE
    memory = np.zeros(rows * width + LINE, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LINE
    return memory[start : start + rows * width].reshape(rows, width)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where the lanes at `table[row, column:]` are, for the first three arguments of an intrinsic."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row, column = (context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 2))
    rows, width = cgutils.unpack_tuple(builder, array.shape)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, rows)
        cgutils.do_boundscheck(context, builder, builder.add(column, column.type(LANES - 1)), width)
    place = builder.gep(array.data, [builder.add(builder.mul(row, width), column)])
    return builder.bitcast(place, _VECTOR.as_pointer())


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _lanes:
        return value
    first = builder.insert_element(_VECTOR(None), context.cast(builder, value, kind, types.float32), _INT32(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _shuffle(builder: Any, left: Any, right: Any, places: Any) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(_INT32, LANES)(list(places)))


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    signature = ir.FunctionType(_VECTOR, [_VECTOR] * len(arguments))
    symbol = f"llvm.{name}.v{LANES}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, symbol), arguments)


@intrinsic
def load(typing: Any, table: Any, row: Any, column: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _lanes(table, row, column), build


@intrinsic
def store(typing: Any, table: Any, row: Any, column: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)

    return types.void(table, row, column, lanes), build


@intrinsic
def prefetch(typing: Any, table: Any, row: Any, column: Any) -> Any:
    """Start fetching lanes that will soon be written."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
        for_writing, keep_near, as_data = _INT32(1), _INT32(3), _INT32(1)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, for_writing, keep_near, as_data])

    return types.void(table, row, column), build


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _as_lanes(context, builder, arguments[0], number)

    return _lanes(number), build


@intrinsic
def lane(typing: Any, lanes: Any, place: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return types.float32(lanes, place), build


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """An operation on two `Lanes`, either of which may be given as a number."""

    @intrinsic
    def operation(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(
                builder,
                *(_as_lanes(context, builder, *pair) for pair in zip(arguments, (left, right), strict=True)),
            )

        return _lanes(left, right), build

    return operation


maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), b, a))
copysign = _binary(lambda builder, a, b: _call(builder, "copysign", a, b))


def _fold(apart: int) -> Any:
    """Add up the lanes that are a given distance apart.

    The left operand's sums keep the lower lane, and the right's the upper.
    """
    own = [place + LANES * bool(place & apart) for place in range(LANES)]
    partners = [place ^ apart % LANES for place in own]
    return _binary(lambda builder, a, b: builder.fadd(_shuffle(builder, a, b, own), _shuffle(builder, a, b, partners)))


fold1, fold2, fold4, fold8 = map(_fold, (1, 2, 4, 8))


def _overload_arithmetic(instruction: str, *operators: Any) -> None:
    def applies(typing: Any) -> Any:
        def typer(left: Any, right: Any) -> Any:
            return _lanes if _lanes in (left, right) else None

        return typer

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = (_as_lanes(context, builder, *pair) for pair in zip(arguments, signature.args, strict=True))
        return getattr(builder, instruction)(*operands, flags=_FUSE)

    for symbol in operators:
        type_callable(symbol)(applies)
        for operands in ((_lanes, _lanes), (_lanes, types.Number), (types.Number, _lanes)):
            lower_builtin(symbol, *operands)(build)


_overload_arithmetic("fadd", operator.add, operator.iadd)
_overload_arithmetic("fsub", operator.sub, operator.isub)
_overload_arithmetic("fmul", operator.mul, operator.imul)
_overload_arithmetic("fdiv", operator.truediv)
