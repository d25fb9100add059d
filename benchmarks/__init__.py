"""Measures errdex against baselines in the same run. Run `python -m benchmarks --help`."""
