"""The tasks, the closed loop and the scoring of `benchmarks.physics`."""
