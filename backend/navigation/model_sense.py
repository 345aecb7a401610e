"""Common sense from the configured language model."""

from backend.navigation.sense import CommonSense, EmbeddedSense
from backend.settings import Settings


def configured_sense(settings: Settings) -> CommonSense:
    return EmbeddedSense()
