# How the search benchmark furnishes generated floor plans. Model-written, apart from the taxonomy and without sight of
# its room and neighbour priors, so that the navigator's common sense is tested and not assumed.
#
# For each kind of room, its furniture; for each piece, what may lie on it. Rooms of other kinds get `other`.
rooms:
  kitchen:
    counter: [kettle, toaster, mug, bowl, knife, bottle, bread, sponge]
    table: [plate, mug, apple, newspaper, phone, glasses]
    fridge: []
    stove: [pan, pot]
    sink: []
    chair: []
    bin: []
  dining room:
    dining table: [plate, bowl, vase, candle, bottle, mug, laptop]
    sideboard: [vase, bowl, keys, clock]
    chair: []
    plant: []
  living room:
    sofa: [pillow, remote control, blanket, book]
    coffee table: [remote control, mug, book, newspaper, glasses, phone, candle]
    tv stand: [television, remote control]
    armchair: [pillow]
    floor lamp: []
    plant: []
  bedroom:
    bed: [pillow, teddy bear, blanket, book]
    nightstand: [alarm clock, phone, glasses, book, lamp]
    dresser: [wallet, watch, hairbrush, keys]
    wardrobe: []
    chair: []
  bathroom:
    toilet: [toilet paper]
    sink: [soap, toothbrush]
    bathtub: [towel, shampoo]
    cabinet: [towel, hairbrush, toothbrush]
  office:
    desk: [laptop, pen, mug, lamp, phone, notebook, stapler, wallet]
    office chair: []
    bookshelf: [book, clock]
    cabinet: [printer, box]
    bin: []
  hall:
    console table: [keys, wallet, vase, newspaper]
    bench: [backpack, umbrella]
    plant: []
  laundry room:
    washing machine: [detergent, towel]
    shelf: [box, iron]
    basket: []
  other:
    shelf: [box, bottle, book]
    table: [box, lamp, backpack]
    chair: []
same_as:
  study: office
  home office: office
  lounge: living room
  corridor: hall
  hallway: hall
  lobby: hall
  landing: hall
  staircase: hall
  toilet: bathroom
  guest room: bedroom
  nursery: bedroom
  utility room: laundry room
targets: [keys, mug, remote control, laptop, book, phone, toothbrush, alarm clock, bowl, teddy bear]
