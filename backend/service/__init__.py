"""The one entry that all front doors call."""
