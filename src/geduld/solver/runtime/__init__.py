"""Runs the kernels' WebAssembly module, under wasmtime or in a browser."""
