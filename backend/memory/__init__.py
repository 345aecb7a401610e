"""The banks that annotations grow."""
