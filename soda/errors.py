"""The errors that a caller can act on. Each message names the cause and, where there is one, the cure."""


class SodaError(Exception):
    """The base of every error that SoDA raises on purpose."""


class DataError(SodaError):
    """Annotated sentences cannot be read or used."""


class SettingError(SodaError, ValueError):
    """A setting or an option is unknown or out of range."""


class TextError(SodaError, ValueError):
    """A sentence is past a limit, or is not valid Unicode."""


class ModelError(SodaError):
    """A model is missing, or is not one of SoDA's."""


class DamagedModelError(ModelError):
    """A model file was cut off or changed after it was written."""


class NewerModelError(ModelError):
    """A model was written in a format newer than this version reads."""


class MissingExtraError(SodaError, ImportError):
    """A package that this job needs is not installed."""


class DeviceError(SodaError):
    """A phone cannot be reached, or the program for it cannot be built or run."""


class EndpointError(SodaError):
    """A language model's server cannot be reached, or refuses a request."""
