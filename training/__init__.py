"""What makes the weights that ship with the embedded interpreter. Not needed at run time."""
