"""Embodied Tree of Thoughts: rehearsing and repairing plans in PyBullet."""
