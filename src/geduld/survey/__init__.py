"""Internal. Many deals at once, on local processes or a Dask cluster, into a resumable file."""
