"""Pictures of the twin for a vision model, with a number on each thing."""

import io
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from backend.messages.geometry import Point3
from backend.physics.engine import bullet
from backend.physics.frames import Z, along, bearing, level
from backend.physics.twin import Twin

WIDTH, HEIGHT = 512, 384
DISTANCE = 0.9  # m
TINTS = ((230, 120, 40), (60, 160, 90), (200, 70, 150), (220, 190, 40), (60, 170, 200), (150, 100, 220))


def render(twin: Twin, focus: Point3, numbered: Sequence[str]) -> bytes:
    """A PNG from above and to the right of the arm. Things are numbered from 1, in the order given."""
    eye = along(along(focus, level(bearing(focus, twin.arm.base.position) + math.pi / 3), DISTANCE), Z, 0.6)
    view = bullet.computeViewMatrix(eye, focus, Z)
    lens = bullet.computeProjectionMatrixFOV(50, WIDTH / HEIGHT, 0.1, 10)
    _, _, rgba, _, bodies = twin.engine.getCameraImage(WIDTH, HEIGHT, view, lens, renderer=bullet.ER_TINY_RENDERER)
    light = np.reshape(rgba, (HEIGHT, WIDTH, 4))[..., :3].mean(axis=2, keepdims=True) / 255
    bodies = np.reshape(bodies, (HEIGHT, WIDTH))
    paint = np.full((HEIGHT, WIDTH, 3), 235.0)
    paint[bodies == twin.arm.body] = (110, 140, 230)
    masks = [bodies == twin.bodies[thing] for thing in numbered]
    for number, (thing, mask) in enumerate(zip(numbered, masks, strict=True)):
        if thing in twin.loose or thing in twin.jointed:
            paint[mask] = TINTS[number % len(TINTS)]
    image = Image.fromarray((paint * light).astype(np.uint8))
    pen = ImageDraw.Draw(image)
    for number, mask in enumerate(masks, 1):
        rows, columns = np.nonzero(mask)
        if len(rows):
            middle = np.argmin((rows - rows.mean()) ** 2 + (columns - columns.mean()) ** 2)
            at = (int(columns[middle]), int(rows[middle]) - 14)
            pen.text(at, str(number), "black", anchor="mm", font_size=15, stroke_width=2, stroke_fill="white")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
