"""The language model, if one is configured."""

import time

from backend.messages.access import Role
from backend.messages.errors import InputError
from backend.models.language_model import LanguageModel, ModelError
from backend.service.core import Service
from backend.settings import Settings


def configured(settings: Settings) -> LanguageModel | None:
    """Without FORETHOUGHT_MODEL nothing is sent anywhere, even if a key is set."""
    return LanguageModel(settings.model, settings.model_seconds) if settings.model else None


def check_connection(service: Service) -> str:
    service.require(Role.OPERATOR)
    model, started = configured(service.settings), time.perf_counter()
    if model is None:
        raise InputError("No language model is configured. Set FORETHOUGHT_MODEL to use one.")
    try:
        tokens = model.check()
    except ModelError as error:
        raise InputError(str(error)) from None
    return f"{model.name} answered in {time.perf_counter() - started:.1f} s, using {tokens} tokens."
