"""The errors that people are meant to read."""


class InputError(Exception):
    """Input that cannot be used. The message names the cause, the place and, where there is one, the fix."""


class NotFound(InputError):
    """Nothing has that name or id."""


class Conflict(InputError):
    """The request was sound, but things have moved on: someone else acted first, or the scene changed."""


class Forbidden(InputError):
    """Whoever asked lacks the role."""


class Throttled(InputError):
    """There have been too many attempts."""


class StorageError(Exception):
    """The database cannot be reached or written. Nothing was half written."""
