"""Measurements of Serum. `python -m benchmarks --help` lists those of speed and memory."""
