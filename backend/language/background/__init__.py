"""What can be made of words that no kind of clause fits."""
