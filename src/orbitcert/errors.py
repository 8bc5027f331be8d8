"""The error that users see."""


class BadInput(Exception):
    """Input that cannot be used. The message names the file, the key and the cause."""
