"""The interpreters that turn words into a `Request`, and the wording of replies."""
