"""Compiles the kernels to WebAssembly with Numba. Only a change to a kernel needs it."""
