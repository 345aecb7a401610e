"""Small files in each format, written for these tests."""

import json
import textwrap

from PIL import Image, ImageDraw

from backend.formats.reading import examine

FREE, OCCUPIED, UNKNOWN = 254, 0, 205

INVENTORY = """\
object,room,floor,in or on,colour,owner
table,hall,Ground floor,,,
keys,hall,Ground floor,on the table,,Sam
fridge,kitchen,Ground floor,,white,
milk,kitchen,Ground floor,fridge,,
mug,kitchen,Ground floor,,blue,Zoë
desk,study,First floor,,,
"""


def written(folder, name, text):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return path


def examined(folder, name, text, options=None):
    return examine(written(folder, name, text), options)


def where(scene):
    """Each object's category, with how it rests and the category of what it rests on."""
    parts = scene.things | scene.spaces
    return sorted((t.category, t.placement.name, parts[t.parent].category) for t in scene.things.values())


def floor_plan():
    """12 m by 10 m at 5 cm. An L: a large room in the north-west, a small one east of it, and a hall south of both.

    In the map's frame, with the origin at (0, 0): the large room is x 1-7, y 4-9; the small one x 7-10, y 4-7; the
    hall x 1-10, y 2-4. Doors of 0.9 m are at (2.45, 4) and (8.45, 4). A table stands in the large room.
    """
    image = Image.new("L", (240, 200), UNKNOWN)
    draw = ImageDraw.Draw(image)
    for box in ((19, 19, 141, 121), (139, 59, 201, 121), (19, 119, 201, 161)):
        draw.rectangle(box, FREE, OCCUPIED, 3)
    for left in (40, 160):
        draw.rectangle((left, 119, left + 17, 121), FREE)
    draw.rectangle((60, 50, 90, 68), UNKNOWN, OCCUPIED)
    return image


def ros_map(folder, image=None, name="map.pgm", **settings):
    (image or floor_plan()).save(folder / name)
    usual = {"resolution": 0.05, "origin": [0, 0, 0], "negate": 0, "occupied_thresh": 0.65, "free_thresh": 0.196}
    lines = (f"{key}: {value}\n" for key, value in ({"image": name} | usual | settings).items())
    return written(folder, "map.yaml", "".join(lines))


def _v(x, y, z):
    return {"x": x, "y": y, "z": z}


def _wall(name, room, start, end, **more):
    corners = [_v(x, height, z) for height in (0, 2.5) for x, z in (start, end)]
    return {"id": name, "roomId": room, "polygon": corners, **more}


def _room(name, kind, left, near, right, far):
    corners = ((left, near), (left, far), (right, far), (right, near))
    return {"id": name, "roomType": kind, "floorPolygon": [_v(x, 0, z) for x, z in corners]}


def _object(name, asset, position, turn=0, **more):
    return {"id": name, "assetId": asset, "position": _v(*position), "rotation": _v(0, turn, 0), **more}


def procthor_house():
    """A kitchen, open to a living room on its right, with a bedroom behind it."""
    hole = [_v(0.5, 0, 0), _v(1.5, 2, 0)]
    apple = _object("small|1|0", "Apple_3", (0.4, 1.0, 1))
    mug = _object("small|1|1", "Mug_2", (0.4, 1.86, 1))
    return {
        "rooms": [
            _room("room|1", "Kitchen", 0, 0, 4, 3),
            _room("room|2", "LivingRoom", 4, 0, 9, 3),
            _room("room|3", "Bedroom", 0, 3, 4, 7),
        ],
        "walls": [
            _wall("a", "room|1", (4, 3), (4, 0), empty=True),
            _wall("b", "room|2", (4, 0), (4, 3), empty=True),
            _wall("c", "room|1", (0, 3), (4, 3)),
            _wall("d", "room|2", (9, 3), (9, 0)),
        ],
        "doors": [
            {"id": "inner", "room0": "room|1", "room1": "room|3", "wall0": "c", "holePolygon": hole, "openness": 1},
            {"id": "front", "room0": "room|2", "room1": "room|2", "wall0": "d", "holePolygon": hole, "openable": False},
        ],
        "objects": [
            _object("1|0", "Fridge_7", (0.4, 0.9, 1), 90, children=[apple, mug]),
            _object("3|0", "RoboTHOR_dining_table_oak_v", (2, 0.37, 6), 180),
        ],
        "metadata": {"agent": {"position": _v(6, 0.95, 1), "rotation": _v(0, 0, 0)}},
    }


def procthor_assets():
    fridge = {"assetId": "Fridge_7", "objectType": "Fridge", "boundingBox": _v(0.9, 1.8, 0.7)}
    return {"Fridge": [fridge | {"primaryProperty": "Static", "secondaryProperties": ["Receptacle", "CanOpen"]}]}


def symbol(letter, number):
    return ord(letter) << 56 | number


def spark_graph():
    """Two rooms along x with an unassigned place between them, a table with a mug on it, and a room upstairs."""

    def node(letter, number, layer, position, **attributes):
        return {"id": symbol(letter, number), "layer": layer, "attributes": {"position": position, **attributes}}

    places = [([1, 0, 1], 1), ([2, 0, 1], 1), ([3.2, 0, 1], 0.45), ([4, 0, 1], 1), ([5, 0, 1], 1), ([5, 1, 4], 1)]
    table = {"type": "AABB", "min": [4.5, -0.5, 0], "max": [5.5, 0.5, 0.75]}
    mug = {"type": "AABB", "dimensions": [0.1, 0.1, 0.1], "world_P_center": [5, 0, 0.8]}
    nodes = [
        *(node("p", n, 3, at, distance=free) for n, (at, free) in enumerate(places)),
        *(node("R", n, 4, at, name=f"R({n})") for n, at in enumerate(([1.5, 0, 1], [4.5, 0, 1], [5, 1, 4]))),
        node("O", 0, 2, [5, 0, 0.4], name="O(0)", semantic_label=3, bounding_box=table),
        node("O", 1, 2, [5, 0, 0.8], name="O(1)", semantic_label=8, bounding_box=mug),
        node("a", 0, 2, [5, 0, 1], world_R_body={"w": 1, "x": 0, "y": 0, "z": 0}),
        node("a", 1, 2, [1, 0, 1], world_R_body={"w": 0.5**0.5, "x": 0, "y": 0, "z": 0.5**0.5}),
    ]
    links = "p0-p1 p1-p2 p2-p3 p3-p4 p4-p5 R0-p0 R0-p1 R1-p3 R1-p4 R2-p5 p4-O0 p4-O1 p4-a0 p0-a1 a0-a1"
    ends = ([symbol(end[0], int(end[1])) for end in link.split("-")] for link in links.split())
    return {"nodes": nodes, "edges": [{"source": source, "target": target} for source, target in ends]}


def json_file(folder, name, document):
    return written(folder, name, json.dumps(document).encode())
