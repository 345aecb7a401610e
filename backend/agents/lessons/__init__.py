"""Where the memory banks speak during a turn, and what a turn teaches them."""
