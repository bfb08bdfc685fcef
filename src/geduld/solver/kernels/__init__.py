"""The compiled searches. After any change here, run `python3 -m scripts.build_kernels`."""
