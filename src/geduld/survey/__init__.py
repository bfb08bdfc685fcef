"""Solves or plays many deals, locally or on Dask, into a resumable file, and compares results."""
