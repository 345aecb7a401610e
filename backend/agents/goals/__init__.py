"""The formalizer's work: the conditions and constraints that errands and bounds come to."""
