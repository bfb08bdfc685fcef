"""Retargets the LLVM code of all entries to WebAssembly, each behind a wrapper for `calls`."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.np import arrayobj

from geduld.solver import kernels
from geduld.solver.compiler.lowering import callee_of, dtype_of
from geduld.solver.runtime.calls import KERNELS, array_type, members, symbol_of
from geduld.solver.runtime.machine import BUFFER_SYMBOL, WORDS

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+sign-ext,+mutable-globals,+nontrapping-fptoint"
types: Any = numba.types
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}
_NO_WRAP = "getelementptr inbounds nuw "
_WORD = ir.IntType(64)


def object_file() -> bytes:
    """The compiled entries, ready for the linker."""
    for found in pkgutil.walk_packages(kernels.__path__, f"{kernels.__name__}."):
        importlib.import_module(found.name)
    entries = [code for marked, code in KERNELS.items() if marked is not code]
    _index_plainly()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    wrappers = ir.Module()
    buffer = _add_buffer(wrappers)
    parts = [_add_wrapper(wrappers, buffer, function) for function in entries]
    module = _retargeted(str(wrappers), machine)
    for part in parts:
        module.link_in(_retargeted(part.library.get_llvm_str(), machine, shared=True))
    _optimise(module, machine, {BUFFER_SYMBOL, *map(symbol_of, entries)})
    return bytes(machine.emit_object(module))


def _index_plainly() -> None:
    """Have Numba leave out the test for a negative index, which would come before every access."""
    arrayobj.fix_integer_index = lambda context, builder, kind, index, _size: context.cast(
        builder, index, kind, types.intp
    )


def _numba_type(annotation: Any) -> Any:
    if (parts := members(annotation)) is not None:
        named = annotation if hasattr(annotation, "_fields") else None
        return types.BaseTuple.from_types([*map(_numba_type, parts)], named)
    if array := array_type(annotation):
        return types.Array(numba.from_dtype(dtype_of(array[0])), array[1], "C")
    return _NUMBERS.get(annotation) or numba.from_dtype(dtype_of(annotation))


def _add_buffer(module: ir.Module) -> Any:
    kind = ir.ArrayType(_WORD, WORDS)
    buffer = ir.GlobalVariable(module, kind, "buffer")
    buffer.initializer = kind(None)
    function = ir.Function(module, ir.FunctionType(buffer.type, []), BUFFER_SYMBOL)
    ir.IRBuilder(function.append_basic_block()).ret(buffer)
    return buffer


def _add_wrapper(module: ir.Module, buffer: Any, function: Callable[..., Any]) -> Any:
    """Add a function that calls the entry on the buffer. Returns Numba's result for the entry."""
    wanted = tuple(map(_numba_type, members(function) or ()))
    part = callee_of(function).part_for(wanted)
    context, described = part.target_context, part.fndesc
    callee = context.declare_function(module, described)
    wrapper = ir.Function(module, ir.FunctionType(ir.VoidType(), []), symbol_of(function))
    builder = ir.IRBuilder(wrapper.append_basic_block())

    def word(index: int) -> Any:
        return builder.gep(buffer, [_WORD(0), _WORD(index)])

    packer, flat = context.get_arg_packer(wanted), []
    if len(packer.argument_types) > WORDS:
        raise TypeError(f"{described.qualname} takes too many arguments")
    for index, kind in enumerate(packer.argument_types):
        value = builder.load(word(index))
        flat.append(builder.inttoptr(value, kind) if kind.is_pointer else value)
    arguments = packer.from_arguments(builder, flat)
    status, value = context.call_conv.call_function(
        builder, callee, described.restype, wanted, arguments
    )
    builder.store(builder.zext(status.is_error, _WORD), word(0))
    if (result := _numba_type(function.__annotations__["return"])) != types.none:
        place = builder.bitcast(word(1), context.get_data_type(result).as_pointer())
        value = context.cast(builder, value, described.restype, result)
        context.pack_value(builder, result, value, place)
    builder.ret_void()
    return part


def _retargeted(code: str, machine: Any, *, shared: bool = False) -> Any:
    """A module for WebAssembly. What it defines may be `shared` with other entries' modules.

    No address wraps round. Knowing that, LLVM can make a field's offset part of the access.
    """
    module = llvm.parse_assembly(re.sub(r"getelementptr (?!\()(inbounds )?(nuw )?", _NO_WRAP, code))
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables) if shared else ():
        if not value.is_declaration and value.linkage == llvm.Linkage.external:
            value.linkage = "weak_odr"
    return module


def _optimise(module: Any, machine: Any, exported: set[str]) -> None:
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    module.verify()
