"""The parts of benchmarks.interfaces: a data folder, and the waits of each front door."""
