"""A ROS map_server map, as proposed rooms and doorways. Its rules are those of http://wiki.ros.org/map_server."""

import io
import math
import warnings
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
import shapely
from msgspec import Meta, Struct
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage import measure

from backend.formats import placing
from backend.formats.defaults import FLOOR_NAME
from backend.formats.draft import Draft
from backend.formats.files import Number, Options, contents
from backend.formats.outlines import outline_of
from backend.formats.problems import Backdrop, Unreadable, quoted
from backend.formats.segmentation import Mask, doorways_in, rooms_in
from backend.formats.yaml_tree import convert
from backend.messages.geometry import Outline
from backend.messages.scene import Portal, PortalKind, Space, Storey
from backend.world.plane import Rect

MAX_PIXELS = 64_000_000
MAX_CELLS = 9_000_000  # of the explored part, at the working resolution: 150 m by 150 m
FINEST = 0.05  # metres a cell; finer maps are coarsened, which rooms do not notice
WIDEST_LEAF = 1.2  # metres: a wider doorway is proposed as an opening
STOREY = "ground_floor"
Fraction = Annotated[float, Meta(ge=0, le=1)]


class MapFile(Struct, frozen=True):
    image: str
    resolution: Annotated[float, Meta(ge=0.001, le=1)]
    origin: tuple[Number, Number, Number]  # the pose of the lower left pixel
    occupied_thresh: Fraction
    free_thresh: Fraction
    negate: bool = False
    mode: Literal["trinary", "scale", "raw"] = "trinary"


class Grid(NamedTuple):
    """Row 0 is the lowest, unlike an image's."""

    free: Mask
    cell: float
    corner: NDArray[np.float64]  # of cell (0, 0), in the building's frame
    yaw: float

    def points(self, cells: NDArray[Any]) -> NDArray[np.float64]:
        """The centres of cells, in the building's frame."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.asarray(self.corner + (cells[:, ::-1] + 0.5) * self.cell @ np.array([[cos, sin], [-sin, cos]]))

    def backdrop(self) -> Backdrop:
        """What borders the free space, in grey on nothing."""
        rows, columns = self.free.shape
        seen = ndimage.binary_dilation(self.free, iterations=2) & ~self.free
        image = Image.new("LA", (columns, rows), 110)
        image.putalpha(Image.fromarray(seen[::-1].astype(np.uint8) * 255))
        image.rotate(math.degrees(self.yaw), expand=True).save(png := io.BytesIO(), "PNG")
        x, y = self.points(np.array([[rows - 1, columns - 1]]) / 2)[0].tolist()
        return Backdrop(png.getvalue(), Rect.at(x, y, columns * self.cell, rows * self.cell, self.yaw))


def read_ros_map(tree: Any, path: Path, options: Options) -> Draft:
    draft = Draft(path.stem)
    grid = read_grid(tree, path, options, draft)
    rooms = rooms_in(grid.free, grid.cell, options.widest_door)
    if not rooms.any():
        raise Unreadable(path.name, "No free area is as large as a room.", "Check “resolution” and “negate”.")
    draft.backdrop = grid.backdrop()
    draft.add(Storey(STOREY, FLOOR_NAME, 0.0))
    for number, box in enumerate(ndimage.find_objects(rooms), 1):
        outline = _outline(rooms[box] == number, np.array([part.start for part in box]), grid)
        draft.add(Space(f"room_{number}", "room", STOREY, f"Room {number}", outline=outline))
    for doorway in doorways_in(rooms, grid.cell):
        frame = placing.doorway(*grid.points(doorway.ends).tolist())
        kind = PortalKind.DOOR if frame.size[0] <= WIDEST_LEAF else PortalKind.OPENING
        draft.add(Portal(draft.ids.numbered("doorway"), kind, tuple(f"room_{n}" for n in doorway.rooms), box=frame))
    return draft


def read_grid(tree: Any, path: Path, options: Options, draft: Draft) -> Grid:
    """The explored part of the map, with a border that is not free."""
    spec, faults = convert(tree, MapFile, 1)
    if spec is None or faults:
        raise Unreadable.of(faults)
    if spec.free_thresh > spec.occupied_thresh:
        raise Unreadable(path.name, "“free_thresh” is above “occupied_thresh”.", "Swap them.")
    free = _free_pixels(_image(spec, path, options), spec, draft)[::-1]
    if not free.any():
        raise Unreadable(path.name, "The map has no free cells.", "Check “negate” and “free_thresh”.")
    rows, columns = np.flatnonzero(free.any(axis=1)), np.flatnonzero(free.any(axis=0))
    free = free[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    step = max(int(FINEST / spec.resolution + 1e-6), 1)
    if free.size > MAX_CELLS * step**2:
        raise Unreadable(path.name, f"The explored area has more than {MAX_CELLS:,} cells.", "Crop or split the map.")
    coarse = measure.block_reduce(free, step, np.min) if step > 1 else free  # type: ignore[no-untyped-call]
    whole = Grid(free, spec.resolution, np.array(spec.origin[:2]), spec.origin[2])
    corner = whole.points(np.array([[rows[0], columns[0]]]) - step - 0.5)[0]
    return Grid(np.pad(coarse, 1), spec.resolution * step, corner, whole.yaw)


def _image(spec: MapFile, path: Path, options: Options) -> Image.Image:
    """Maps are often moved with a stale absolute path inside, so the image is also looked for beside the file."""
    beside = path.parent / (spec.image.replace("\\", "/").rpartition("/")[2])
    named = beside if options.confined else path.parent / spec.image
    source = options.image or next((file for file in (named, beside) if file.is_file()), None)
    if source is None:
        raise Unreadable(path.name, f"Its image {quoted(spec.image)} is not there.", "Give it with the YAML file.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(contents(source)), formats=("PPM", "PNG", "BMP", "JPEG", "TIFF"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError as error:
        raise Unreadable(source.name, f"The image has more than {MAX_PIXELS:,} pixels.", "Crop it.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable(source.name, "The image is damaged or of another kind.", "Save it as PGM or PNG.") from error
    return image


def _free_pixels(image: Image.Image, spec: MapFile, draft: Draft) -> Mask:
    """Colours are averaged, dark is occupied unless `negate` is set, and a transparent pixel is unknown."""
    opaque = np.asarray(image.convert("RGBA").getchannel("A")) == 255 if image.has_transparency_data else True
    if image.mode.startswith("I"):
        values, white = np.asarray(image), 65535
    elif image.mode == "L":
        values, white = np.asarray(image), 255
    else:
        values, white = np.asarray(image.convert("RGB")).sum(axis=2, dtype=np.uint16), 3 * 255
    shade = np.arange(white + 1) / white
    occupancy = shade * 2.55 if spec.mode == "raw" else shade if spec.negate else 1 - shade
    free: Mask = (occupancy < spec.free_thresh)[values] & opaque
    if free[[0, -1]].all() and free[:, [0, -1]].all():
        fix = "If its grey is unexplored, set “free_thresh” to 0.196; otherwise leave that room out."
        draft.warn("the map", "It is free right up to its edge, so the outside is proposed as a room.", fix)
    return free


def _outline(room: Mask, first_cell: NDArray[np.intp], grid: Grid) -> Outline | None:
    padded = np.pad(ndimage.binary_fill_holes(room), 1).astype(float)
    contour = max(measure.find_contours(padded, 0.5), key=len)  # type: ignore[no-untyped-call]
    return outline_of(shapely.Polygon(grid.points(contour - 1 + first_cell)), 1.2 * grid.cell)
