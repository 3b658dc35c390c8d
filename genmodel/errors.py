"""Every exception that genmodel defines."""

from genmodel.i18n import tr, translatable


class InputError(ValueError):
    """Input that cannot be used. `message` is translated for the user, with `values` in place of its {names}."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.values = values

    def __str__(self) -> str:
        return tr(self.args[0], **self.values)

    def copy_without_traceback(self) -> InputError:
        """Return a copy to cache. The traceback would keep the whole file in memory."""
        return InputError(*self.args, **self.values)


class WorkbookError(InputError):
    """One sheet cannot be read. The other `sheets` may still be readable."""

    def __init__(self, sheet: str, sheets: tuple[str, ...]) -> None:
        reason = translatable(
            "The sheet “{sheet}” could not be read. It is too large, or has stray cells far from its table. "
            "Delete them, or save the table as CSV."
        )
        super().__init__(reason, sheet=sheet)
        self.sheet, self.sheets = sheet, sheets


class StorageFullError(InputError):
    """The disk is full, or the file has reached `MAX_DATABASE_MB`. The same request can succeed later."""

    def __init__(self) -> None:
        super().__init__(translatable("The server’s storage for classes is full. The teacher can delete an old class."))


class InvalidCodeError(InputError):
    """A class code or a personal code is wrong. The server rate-limits these."""


class UnknownDeviceError(InputError):
    """The device has been signed out, or its student or its class has been deleted."""

    def __init__(self) -> None:
        super().__init__(
            translatable(
                "You are no longer in this class. Your drawings are still in this browser. "
                "If your teacher gives you a new personal code, join here with it to send any unsent work."
            )
        )


class InvalidCovarianceError(ValueError):
    """A given covariance is not symmetric positive definite. The message is for the user."""


class ExtremeValuesError(ValueError):
    """The numbers are too large or too small to compute with."""


class ProtocolError(ValueError):
    """A client sent a message that is malformed, too long or too frequent."""


class JobAbandonedError(Exception):
    """The client has disconnected, so the job's result is no longer needed."""
