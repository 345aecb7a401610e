"""The trained tagger, and its opinion of a sentence."""
