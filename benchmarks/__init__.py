"""Scripts that measure quality and speed. Run them with `python -m benchmarks.NAME`."""
