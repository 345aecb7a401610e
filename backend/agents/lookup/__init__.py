"""What in the scene fits a description, whatever was said before."""
