"""The error that people are meant to read."""


class InputError(Exception):
    """Input that cannot be used. The message names the cause, the place and, where there is one, the fix."""
