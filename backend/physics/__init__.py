"""Embodied Tree of Thoughts (arXiv 2512.08188): plans are tried in a PyBullet twin, and repaired, before they run."""
