"""What is wrong with a scene's geometry, judged with Shapely and none of the layout's own code."""

from itertools import combinations

from shapely import Point, Polygon, affinity, box, union_all

from backend.messages.scene import Placement, PortalKind

SLACK = 2e-3


def footprint(solid):
    width, depth, _ = solid.size
    turned = affinity.rotate(box(-width / 2, -depth / 2, width / 2, depth / 2), solid.yaw, use_radians=True)
    return affinity.translate(turned, *solid.centre[:2])


def heights(solid):
    return solid.centre[2] - solid.size[2] / 2, solid.centre[2] + solid.size[2] / 2


def floor(scene, space):
    return Polygon(scene.spaces[space].outline.points)


def overlapping_rooms(scene):
    pairs = (pair for pair in combinations(scene.spaces, 2) if len({scene.storey_of(room) for room in pair}) == 1)
    return [(a, b) for a, b in pairs if floor(scene, a).intersection(floor(scene, b)).area > 1e-6]


def stranded_portals(scene):
    """Those that do not meet all of their rooms."""
    return [
        portal.id
        for portal in scene.portals.values()
        if any(not footprint(portal.box).intersects(floor(scene, space)) for space in portal.spaces)
    ]


def misplaced_things(scene):
    return [thing.id for thing in scene.things.values() if not _rests(scene, thing)]


def _rests(scene, thing):
    low, high = heights(thing.box)
    if thing.placement is Placement.FLOOR:
        level = scene.storeys[scene.storey_of(thing.id)].elevation
        return low > level - SLACK and floor(scene, thing.parent).buffer(SLACK).contains(footprint(thing.box))
    holder = scene.things[thing.parent]
    base, lid = heights(holder.box)
    if thing.placement is Placement.ON_TOP:
        return abs(low - lid) < SLACK and footprint(holder.box).contains(Point(thing.box.centre[:2]))
    fits = high < lid + SLACK or not holder.is_shut
    return base - SLACK < low < lid and fits and footprint(holder.box).buffer(SLACK).contains(footprint(thing.box))


def collisions(scene):
    """Things with the same holder or floor that share space. Furniture may stand on a rug."""
    found = []
    for parent in (*scene.spaces, *scene.things):
        solids = [(key, scene.things[key].box) for key in scene.children(parent)]
        shapes = [(key, footprint(solid), *heights(solid)) for key, solid in solids if solid.size[2] > 0.011]
        for (a, one, low, high), (b, other, base, lid) in combinations(shapes, 2):
            if min(high, lid) - max(low, base) > SLACK and one.intersection(other).area > 1e-4:
                found.append((a, b))
    return found


def obstacles(scene, space):
    level = scene.storeys[scene.storey_of(space)].elevation
    solids = [scene.things[key].box for key in scene.children(space)]
    solids += [portal.box for portal in scene.portals_of(space) if portal.box.size[2] > 2.2]
    return union_all([footprint(each) for each in solids if heights(each)[1] > level + 0.2 > heights(each)[0] - 1.1])


def impassable_rooms(scene, radius=0.22):
    """Those where a round robot cannot get from each doorway to all the others."""
    found = []
    for space in scene.spaces:
        free = floor(scene, space).difference(obstacles(scene, space)).buffer(-radius)
        doors = [Point(door.box.centre[:2]) for door in scene.portals_of(space) if door.kind is not PortalKind.STAIRS]
        if not any(
            all(part.distance(door) < radius + 0.1 for door in doors) for part in getattr(free, "geoms", [free])
        ):
            found.append(space)
    return found
