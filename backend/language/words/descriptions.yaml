# Words that build descriptions: category, then meaning, then the phrases that say it.
# Nouns are not here: they come from the scene and the taxonomy.
DETERMINER:
  half: half the
  the: the, that, this, those, these, said, yonder
  any: >-
    a, an, some, any, either, any old, any one, some sort of, some kind of, a single, just one, only one, exactly one,
    at least one, a certain, one single, a random, a spare, an extra, an additional, one more, one extra,
    one additional, some more, a bit of, a little bit of
  all: >-
    all, every, each, every single, every last, each and every, all the, the whole, the entire, whichever, whatever,
    any and all, the rest of the
  both: both, both the
  another: another, a different, a second, some other, any other
QUANTIFIER:
  any: any, either, any one, either one, just one, only one, whichever, any single one, whichever one
  some: some, a few, several
  all: all, each, every one, each one, every single one, every last one, the rest, the lot
  both: both
  half: half
  but one: all but one, all except one, all bar one
  another: another, another one, one more
NUMBER:
  "1": one
  "2": two, a couple of, a couple, couple of, couple
  "3": three
  "4": four
  "5": five
  "6": six, half a dozen
  "7": seven
  "8": eight
  "9": nine
  "10": ten
  "11": eleven
  "12": twelve, a dozen
  "13": thirteen
  "14": fourteen
  "15": fifteen
  "16": sixteen
  "17": seventeen
  "18": eighteen
  "19": nineteen
  "20": twenty
  "25": twenty five
  "30": thirty
  "40": forty
  "45": forty five
  "50": fifty
  "60": sixty
  "90": ninety
  "100": hundred, a hundred
ORDINAL:
  "1": first, former
  "2": second
  "3": third
  "4": fourth
  "5": fifth
  "6": sixth
  "7": seventh
  "8": eighth
  "9": ninth
  "10": tenth
POSSESSIVE:
  me: my, my own, our
  its: its, its own, their, their own
  his: his, her, his own, her own, hers
  others: everyone else's, everybody else's, anyone else's, anybody else's, other people's, the others'
  "": your, someone's, somebody's, everyone's, everybody's
PRONOUN:
  it: >-
    it, that, this, that thing, the thing, the same, the item, the object, that item, itself, a cycle, the cycle,
    a wash cycle, a wash, the wash
  them: >-
    them, they, those, these, em, them all, them both, all of it, the lot, the whole lot, the pair, the two, each, both,
    all, all of them, both of them, the two of them, those things, these things, those items, each one, the items,
    both items, both things, the things, all of that, all of this, all of those, all of these, it all, the pair of them,
    the lot of them
PLACE:
  there: there, that place, that spot, the same place, the same spot, same place, the place, the drum
  here: >-
    here, this spot, where you are, where you are now, your location, your position, your current location,
    your current position
  start: >-
    where you started, where you began, your starting point, your starting position, the start, where you came from,
    your original position, your starting place, your starting location, the room you started in, your starting room
  usual: >-
    its place, their place, their places, its spot, its home, its original place, their original place,
    their original places, its original position, its original spot, its original location, their original positions,
    its usual place, their usual place, its usual spot, their usual spot, the usual spot, the usual place, usual spot,
    usual place, its proper place, their proper place, its rightful place, the right place, the original place,
    the normal place, its normal place, its normal spot, my usual spot, my favourite spot
PERSON:
  me: me, us, myself, where i am, i, we, wherever i am
  "": him, her, he, she, them
# People who are spoken of by what they are.
SOMEONE:
  one: >-
    mother, mum, mom, mummy, mommy, father, dad, daddy, grandma, grandmother, granny, gran, nan, nana, grandpa, grandad,
    granddad, grandfather, sister, brother, son, daughter, wife, husband, partner, aunt, auntie, uncle, niece, nephew,
    cousin, grandson, granddaughter, baby, toddler, child, kid, boy, girl, friend, guest, visitor, neighbour, neighbor,
    lodger, tenant, roommate, flatmate, housemate, colleague, boss, client, customer, patient, resident, student, pupil,
    teacher, tutor, nurse, doctor, physio, carer, nanny, babysitter, plumber, electrician, decorator, painter, inspector
  several: >-
    parents, grandparents, children, kids, boys, girls, twins, grandchildren, grandkids, family, friends, guests,
    visitors, neighbours, neighbors, colleagues, clients, customers, students, pupils, builders, painters, decorators,
    cleaners
# The words of "where it usually goes" and "where you found them". One of them must be a `habit`.
USUAL:
  habit: >-
    was, were, belongs, belong, goes, go, lives, live, came, found, got, keep, kept, store, stored, left, like, should,
    likes, keeps, wants, prefers, used, usually, normally, always, originally, generally, supposed, meant
  "": >-
    it, they, them, i, we, you, he, she, the, my, is, are, 's, be, to, from, before, earlier, sits, sit, stands, stand,
    put, have, had
ROBOT:
  "": you, yourself, the robot
ONE:
  one: one, 1, pair, set, copy, counterpart, twin
  ones: ones, pairs, sets,
    those
GENERIC:
  thing: thing, item, object, article
  things: things, items, objects, stuff, contents, belongings, bits, clutter, mess, bits and pieces
  something: something, anything
  everything: everything, whatever, what, everything else
ROOM:
  room: room, space, area, place
  rooms: rooms, spaces, areas, places
PORTAL:
  door: door, doorway, gate
  doors: doors, doorways, gates
  opening: opening, archway, arch, passage, passageway, entrance, entry, gap, open doorway, way through, connection
  openings: openings, archways, passages
  stairs: >-
    stairs, steps, stair, flight of stairs, flight of steps, set of stairs, flights of stairs, flight, flights,
    staircase, stairway, stairwell, staircases, stairways
BUILDING:
  "": building, house, home, flat, apartment, premises, property, scene, this place, the whole place
FLOOR:
  floor: floor
  storey: storey, story, level, fl, lvl
  storeys: floors, storeys, stories, levels
GROUND:
  "": floor, ground, floors
LEVEL:
  top: top, upper, uppermost, topmost, highest, upstairs, very top
  middle: middle, mid, intermediate
  bottom: bottom, lower, lowest, downstairs, very bottom
  basement: basement
  ground: ground, main, entrance, street
  this: this, current, your
  same: that
STOREY:
  up: upstairs, up stairs, up top
  down: downstairs, down stairs, down below
  above 1: a floor up, the floor above, the next floor up, the level above, the floor above you
  below 1: a floor down, the floor below, the next floor down, the level below, the floor below you
  basement: basement
  bottom: the bottom of the house
  top: the top of the house, at the very top
# "Two floors down".
FLIGHT:
  "": floor, floors, storey, storeys, story, stories, level, levels, flight, flights
UP_OR_DOWN:
  above: up, above, above you, higher
  below: down, below, below you, lower
COLOUR:
  "": >-
    red, orange, yellow, green, blue, purple, violet, pink, brown, black, white, gray, grey, beige, tan, cream, ivory,
    gold, golden, silver, bronze, navy, teal, turquoise, maroon, clear, transparent, see through, colorful, colourful,
    multicolored, multicoloured, light blue, pale blue, sky blue, dark blue, light green, dark green, light brown,
    dark brown, light gray, light grey, dark gray, dark grey, light yellow, light pink, dark red, dark, off white
MATERIAL:
  "": >-
    wood, wooden, oak, pine, mahogany, walnut, bamboo, wicker, metal, metallic, steel, stainless steel, iron, aluminum,
    aluminium, brass, copper, chrome, glass, crystal, ceramic, porcelain, china, clay, stone, marble, granite, plastic,
    rubber, silicone, paper, cardboard, leather, fabric, cloth, cotton, wool, woollen, woolen, linen, silk, velvet,
    denim, synthetic, nylon, canvas, foam
# Words that narrow the matches where the scene knows of them, and are passed over where it does not.
ADJECTIVE:
  telling: >-
    big, large, huge, small, little, tiny, tall, short, long, wide, narrow, round, square, heavy, light, lightweight,
    bigger, larger, smaller, biggest, largest, smallest, handheld, portable, full sized, standard sized, fixed, soft,
    smooth, plush, matte, matt, glossy, shiny, polished, textured, varnished, glazed, reflective, mirrored, decorative,
    stained, striped, plain, patterned, new, old, ugly, dirty, clean, used, wet, damp, dry, cold, hot, warm, cool,
    fresh, frozen, raw, leftover, spare, stray, loose, scattered, fallen, good, best, favourite, favorite, special,
    usual, broken, main, master, guest, left, right, top, bottom, middle, upper, lower, front, back, corner, free,
    regular, ordinary, normal, fancy, wee, electric, built in, full, messy, cluttered, dusty, original
  idle: >-
    nice, lovely, pretty, beautiful, comfy, comfortable, cosy, cozy, cooked, heated, washed, warmed, baked, roasted,
    chilled, cleaned, dried, finished, extra, poor, blasted, damn, darn, bloody, stupid, silly, wretched,
    blooming, trusty, only, whole, entire, single, available, actual, various, different, more, lone, precious, dear,
    very, darling, enough, further, additional, respective, said, aforesaid, flipping, freaking, frigging, dang, ruddy,
    separate
COLOURED:
  "": colored, coloured, color, colour, finish, surface, texture, finished
STATE:
  open: open, opened, ajar, wide open, standing open, hanging open,
    to its open state, to the open state, to its open position, to the open position,
    lid up
  closed: closed, shut, closed up, shut tight,
    to its closed state, to the closed state, to its closed position, to the closed position,
    lid down
  "on": >-
    on, switched on, turned on, powered on, powered up, running, lit, lit up, going, active, playing, blaring, burning,
    in use, operating, started, activated, blazing, powered, up and running
  "off": >-
    off, switched off, turned off, powered off, powered down, shut down, shut off, unlit, idle, inactive, stopped, out,
    off they go, off it goes
  empty: empty, bare, unoccupied, unfurnished, vacant, free, available
OTHER:
  "": other, remaining
SAME:
  "": same, very same, aforementioned
RANK:
  nearest: nearest, closest, nearer, closer, nearest available, handiest, quickest
  farthest: farthest, furthest, farther, further, most distant
  last: last, latter, final
# "A bar of soap" is soap.
MEASURE:
  single: >-
    bar, piece, pair, set, roll, loaf, slice, bunch, head, pack, packet, carton, tub, tube, stick, block, bit, bottle,
    can, jar, box, bag, pot, tin, copy, sheet, cut, joint, lump, chunk, lot
  plural: >-
    bars, pieces, pairs, sets, rolls, loaves, slices, bunches, stack, stacks, pile, piles, packs, packets, cartons,
    tubes, bottles, cans, jars, boxes, bags, tins, copies, lots, loads, batches
# "The back of the toilet" and "the fridge door" are the toilet and the fridge.
PART:
  "": >-
    top, back, front, side, end, edge, corner, middle, centre, center, surface, seat, arm, foot, bottom, inside, lid,
    tank, tank lid, door, doors, cushion, shelf, shelves, unit, basin, area, drawer, left, right, rim, base, interior,
    power
PREPOSITION:
  in: in, inside, inside of, within, in side, throughout, around, round, about
  "on": "on, on top of, upon, atop, on the top of, ontop of, on top, ontop, across, over"
  at: at, of
  from: >-
    from, out of, off of, outta, from inside, from within, from on top of, from off, from the top of, out from,
    from out of, frm, starting from, starting in, starting at, off the top of, out
  to: to, toward, towards, till, as far as, unto, ->, 2, until, destination
  into: into, in to, and into
  onto: onto, on to, onto the top of, to the top of, and onto
  near: >-
    near, near to, next to, beside, by, close to, adjacent to, alongside, next door to, opposite, across from, facing,
    in front of, behind, to the left of, to the right of, left of, right of, on the left of, on the right of,
    at the foot of, outside, outside of, against, above, connected to, connected with, connecting to, linked to,
    linked with, attached to, joined to, adjoining, adjoins, neighbouring, neighboring, bordering, borders, connects to,
    connects with, connect to, connect with, leading off, leads off, opening onto, opens onto, opens into, opens to,
    opening into, opening to, opens off, leading to, leads to, lead to, leading into, leads into, lead into,
    leading from, leads from, leading out of, leads out of, leading up to, leading down to, leads up to, leads down to,
    lead up to, lead down to, going to, going up to, going down to, that go to, that goes to, that go up to,
    that go down to, accessible from, reached from, reached through, accessible through, reachable from, nearby,
    with a door to, with a door into, with access to, shares a door with, sharing a door with, links to, joins,
    joins onto, touching, directly off, just off, right off, opens directly onto, opens directly into,
    connects directly to, connected directly to, leads directly to, leads directly into, has a door to, has a door into,
    among, amongst, amid, connected only to, connected just to, connected solely to, connects only to, opens only onto,
    only connected to, directly connected with, accessed from, accessed through, entered from, touches, adjoin, along,
    joins on to, joining on to, joined on to, backs onto, round, around, on the other side of, on the far side of,
    beyond, at the top of, at the bottom of, at the end of, at the head of, opens straight into, opens straight onto,
    leads straight into, leads straight to, belonging to, you have to walk through to reach,
    you have to go through to reach, you go through to get to, you pass through to reach, you can only get to through,
    you can only reach through, you reach through, you get to through, only reachable through, only accessible through
  "off": "off"
  under: under, underneath, beneath, below
  with: >-
    with, containing, contains, contain, holding, holds, having, has, have, has got, have got, got, featuring, housing,
    houses, equipped with, using, together with, along with, full of, filled with
  without: without, lacking, lacks, with no, has no, having no, containing no, contains no
  nearest: nearest, nearest to, closest to, closest, closer to, nearer to, nearer
  farthest: farthest from, furthest from, farthest away from, furthest away from, further from, farther from
  via: >-
    via, through, thru, by way of, passing through, going through, by going through, by passing through,
    cutting through, round by, round via, around by, around via
  apart: >-
    has no access to, has no direct access to, with no access to, with no direct access to, without access to,
    with no door to, has no door to
  same room: shares a room with, sharing a room with, share a room with
  other floor: >-
    on a different floor from, on a different floor than, on a different floor to, on another floor from,
    on another floor than
  by: by
  for: for
BETWEEN:
  "": >-
    between, in between, connecting, connects, connect, joining, joins, join, linking, links, link, separating,
    separates, dividing, running between, runs between, leading between
EXCEPT:
  "": >-
    except, except for, but, but not, bar, barring, apart from, aside from, other than, besides, save, save for,
    excluding, not including, minus, with the exception of, all but, all except, all bar, not counting, just not,
    with exception of, except only, excepting, leaving out, saving
THAT:
  "": that, which, who, both of which, all of which, each of which
BE:
  "": >-
    is, are, was, were, be, been, am, 's, will be, has been, have been, happens to be, happen to be, seems to be,
    appears to be, stays, stay, remains, remain, ends up, being, had been, has just been, have just been, is being,
    are being, was just, ended up, has ended up, have ended up, has somehow ended up, somehow ended up, wound up, fell,
    has fallen, have fallen, might be, may be, could be, might still be, may still be, might have been, may have been
DO:
  "": do, does, did
NOT:
  "": not, no longer
# Words that add nothing before a preposition or a state.
AT_LEAST:
  "": at least, no fewer than, no less than, a minimum of
FEWER:
  "": fewer than, less than, under
HEDGE:
  "": >-
    directly, right, just, straight, up, down, over, out, back, through, currently, already, still, now, presently,
    located, situated, sitting, sat, lying, laying, standing, stood, resting, hanging, kept, stored, scattered, strewn,
    left, placed, found, tucked, stashed, parked, piled, stacked, somewhere, anywhere, immediately, all the way, away,
    sits, lies, stands, lives, hangs, spread, set, also, both, all, probably, usually, normally, way, along, across,
    hiding, indoors, outdoors, upright, outside, inside, safely, neatly, somehow, apparently, completely, waiting,
    sleeping, buried, tucked away, put away, propped, leaning, draped, dumped, abandoned, lodged, next door, only, just,
    at present, at the moment, right now, strangely, oddly,
    been left
MADE:
  "": made of, made from, made out of, built from, in, of, with, with a, by, from, out of
OWNED:
  "": belonging to, belongs to, belong to, owned by, of
OWNS:
  "": owns, own, uses, left, put, dropped, keeps, has left
CONJUNCTION:
  and: and, plus, as well as, and also, along with, together with, "&", +, n, but also
  or: or, or else, nor
FOR_USE:
  "": to, for, i can, i could, that can, you can, that i can, we can, i can use to
# "A bowl with a spoon in it".
HELD:
  "": >-
    in it, on it, in them, on them, inside, inside it, inside of it, on top, on top of it, in, on, in there,
    sitting on it, lying on it, standing in it, attached, attached to it, next to it, off it, around it, round it,
    around them, at it, beside it, in front of it, of its own, of their own, near it, by it, close to it
# "The room where the piano stands".
STANDS:
  "": kept, stored, located, sits, stands, lives, lies, sitting, standing, lying, hangs, placed, live, sit, stand
HERE:
  "": >-
    you are in, that you are in, you are in now, you are currently in, you are standing in, where you are,
    where you are now, where you are standing, you are on, that you are on, you start in, where you start,
    where you started, you started in, you started from, where you began, you came from, you are in at the moment,
    you are in right now
# "Swap the positions of the mug and the book".
SPOT:
  "": positions, places, locations, position, spots, placement
NUMBERED:
  "": number, option, no, id
NEARBY:
  "": next door, adjacent, adjoining, neighbouring, neighboring, next, connected, attached, connecting
WHICHEVER:
  "": whichever, whatever, what, whichever of the, any of the, all that
ANY_WILL_DO:
  "": >-
    any, either, any one, either one, any will do, either will do, any one will do, any is fine, either is fine,
    whichever, any of them, either of them, does not matter which, do not care which, do not mind which, your choice,
    i do not mind which
# "The hall that the bedrooms open onto".
STRANDED:
  "": >-
    open onto, opens onto, open into, opens into, open off, opens off, open on to, opens on to, lead to, leads to,
    lead into, leads into, lead off, leads off, connect to, connects to, is connected to, are connected to, is off,
    are off, is next to, are next to, adjoins, adjoin, share, shares, lead up to, lead down to, come out in, lead onto,
    leads onto
HAS:
  "": has, have, has got, have got, contains, contain, holds, houses, still has, should have, only has, also has
EMPTY:
  "": >-
    with nothing in it, with nothing on it, with nothing on, with nothing inside, that has nothing in it,
    which has nothing in it, that has nothing on it, that has nothing in it at all, that contains nothing,
    with no furniture, that has no furniture, without furniture, without any furniture, with nothing in it at all,
    with no furniture in it, that has nothing inside
# "The room with only a bed".
ALONE_IN:
  "": only, just, nothing but, nothing except, nothing other than, nothing in it but, nothing in it except
MOST:
  most: most, the most, more, the largest number of, the greatest number of
  fewest: fewest, the fewest, fewer, the least, less, the smallest number of
ORIGIN:
  "": >-
    came from, comes from, come from, was taken from, were taken from, started in, was sitting on, was lying on,
    was standing on, used to be, used to stand, was before, originally was, was originally
