"""What an image crop looks like, as a vector."""

import io
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from backend.messages.errors import InputError

MODEL = "facebook/dinov2-small"
MAX_PIXELS = 4096 * 4096
_SIDE = 224
_BATCH = 16
_MEAN, _SPREAD = np.array([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], np.float32)  # the model's own, ImageNet's


def read_crop(crop: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(crop), formats=("JPEG", "PNG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise InputError(f"A crop is {image.width} x {image.height} pixels; the limit is 4096 x 4096.")
        return image.convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError("A crop is not a readable JPEG, PNG or WebP image.") from error


def embed(images: Sequence[Image.Image]) -> NDArray[np.float32]:
    """One unit vector a row. The whole crop is scaled to a square, so that nothing of a long thing is cut off."""
    import torch

    vectors = []
    for start in range(0, len(images), _BATCH):
        pixels = np.stack([np.asarray(image.resize((_SIDE, _SIDE)), np.float32) for image in images[start:][:_BATCH]])
        batch = torch.from_numpy((pixels / 255 - _MEAN) / _SPREAD).permute(0, 3, 1, 2)
        with torch.inference_mode():
            vectors.append(torch.nn.functional.normalize(_model()(pixel_values=batch).pooler_output).numpy())
    return np.concatenate(vectors)


def installed() -> bool:
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(MODEL, "model.safetensors"), str)


def fetch() -> None:
    """Download the weights (90 MB), unless they are here already."""
    from huggingface_hub import snapshot_download

    try:
        if not installed():
            snapshot_download(MODEL, allow_patterns=["config.json", "model.safetensors"])
    except OSError as error:
        raise InputError(f"{MODEL} could not be downloaded: {error}") from error


@cache
def _model() -> Any:
    if not installed():
        raise InputError(f"Image crops need the weights of {MODEL}. Run `forethought setup` once, or send embeddings.")
    from transformers import AutoModel
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return AutoModel.from_pretrained(MODEL, local_files_only=True)
