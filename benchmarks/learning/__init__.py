"""The parts of the memory benchmark."""
