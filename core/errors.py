"""The one family of errors that fitreel raises. Each message names the cause and the remedy."""


class FitreelError(Exception):
    """A mistake that the user can mend."""


class DataError(FitreelError):
    """The table cannot be read, or cannot be fitted."""


class OptionError(FitreelError):
    """An option or a lesson file is wrong."""


class SceneError(FitreelError):
    """A scene cannot show this data or this run."""


class OutputError(FitreelError):
    """The result cannot be made or written."""


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "-" * min(len(option), 2) + option.replace("_", "-")
