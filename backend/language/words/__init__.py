"""From a message to every reading of each of its words. The lexicon is in the YAML files."""
