"""The one error that bad input raises."""


class InputError(ValueError):
    """A file or an option that cannot be used, with the file, the line and the cause."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, self.line and f"line {self.line}"]))
        return f"{place}: {self.cause}" if place else self.cause


class InputWarning(UserWarning):
    """Something about the input that the user should know, though the work goes on."""
