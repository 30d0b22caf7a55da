"""The errors that users are meant to read. Each message gives the cause and, where there is one, the remedy."""


class InputError(ValueError):
    """A file, spec or argument cannot be used as it is. The commands print the message without a traceback."""


class MissingFile(InputError):
    """A source file is not there yet. The message says where to place it."""


class Unsuited(InputError):
    """Valid data that cannot support an analysis. An asset turns this into an empty result with the reason."""
