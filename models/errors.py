"""The one error that training reports to its user."""


class TrainingError(Exception):
    """Bad data or settings. The message names the place and the cause."""
