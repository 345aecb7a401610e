"""Belief maps as a PNG image: one panel for each storey."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from backend.messages.belief import Belief, Verdict
from backend.messages.geometry import Point2
from backend.navigation.grid import FLOOR, LOW, UNKNOWN, WALL, Frame, sample
from backend.navigation.snapshot import BARRED, SEEN, unpacked

_WIDTH, _LINE, _MARGIN = 900, 22, 14  # pixels
_INK, _PATH, _HEAT, _FIND = (30, 41, 59), (37, 99, 235), (249, 115, 22), (22, 163, 74)
_CERTAIN, _UNCERTAIN = np.array((13, 148, 136)), np.array((192, 38, 211))
_KEY = "Blue: the path.  Orange: where the target may still be.  Dots: objects, teal if certain and purple if not."
_CELLS = np.full((2 * BARRED, 3), (244, 200, 200), np.uint8)
_CELLS[[UNKNOWN, FLOOR, LOW, WALL]] = (203, 210, 220), (226, 230, 236), (190, 196, 206), (100, 110, 126)
_CELLS[[BARRED + WALL, BARRED + SEEN + WALL]] = _INK
_CELLS[[SEEN + FLOOR, SEEN + LOW, SEEN + WALL]] = (255, 255, 255), (200, 190, 175), _INK


def picture(title: str, storeys: Sequence[tuple[str, Belief]]) -> bytes:
    """Each storey comes with its name and the last belief about it."""
    parts = [_caption(title, 18), _caption(_KEY, 13)]
    for name, belief in storeys:
        parts += [_caption(name, 15), _panel(belief)]
    sheet = Image.new("RGB", (_WIDTH + 2 * _MARGIN, sum(part.height for part in parts) + 2 * _MARGIN), "white")
    top = _MARGIN
    for part in parts:
        sheet.paste(part, (_MARGIN, top))
        top += part.height
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()


def _caption(text: str, size: int) -> Image.Image:
    strip = Image.new("RGB", (_WIDTH, _LINE + size // 2), "white")
    ImageDraw.Draw(strip).text((0, 4), " ".join(text.split()), _INK, ImageFont.load_default(size))
    return strip


def _panel(belief: Belief) -> Image.Image:
    cells, frame = unpacked(belief.cells), Frame(*belief.cells.origin, belief.cells.step)
    x, y = frame.centres(*np.indices(cells.shape))
    heat = sample(unpacked(belief.heat), *Frame(*belief.heat.origin, belief.heat.step).cells(x, y))[..., None] / 255
    pixels = _CELLS[cells] * (1 - 0.7 * heat) + np.array(_HEAT) * 0.7 * heat
    scale = _WIDTH / max(cells.shape)
    size = round(cells.shape[1] * scale), round(cells.shape[0] * scale)
    image = Image.fromarray(pixels[::-1].astype(np.uint8)).resize(size, Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image)

    def at(point: Sequence[float]) -> Point2:
        return (point[0] - frame.x) / frame.step * scale, size[1] - (point[1] - frame.y) / frame.step * scale

    for leg in belief.trail:
        draw.line([at(point) for point in leg], _PATH, 3, "curve")
        draw.circle(at(leg[0]), 6, "white", _PATH, 3)
        draw.circle(at(leg[-1]), 7, _PATH)
    found = {judgement.object for judgement in belief.judgements if judgement.verdict is Verdict.ACCEPT}
    for each in belief.objects:
        colour = _CERTAIN + (_UNCERTAIN - _CERTAIN) * min(1.0, each.entropy / 1.5)
        draw.circle(at(each.position), 3, tuple(colour.astype(int).tolist()))
        if each.id in found:
            draw.circle(at(each.position), 12, None, _FIND, 4)
    for room in belief.rooms:
        font = ImageFont.load_default(13)
        draw.text(
            at(room.centre), room.name.removeprefix("the "), _INK, font, "mm", stroke_width=2, stroke_fill="white"
        )
    return image
