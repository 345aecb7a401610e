building: Cottage
robot: {in: hall, id: robot, hands: [left, right]}
floors:
  - floor: Ground floor
    rooms:
      - room: hall
        rect: [0, 0, 2, 4]
        things:
          - {thing: table, id: table, at: [1, 3.4], size: [1, 0.6, 0.75], stand: [1, 2.6]}
      - room: kitchen
        rect: [2, 0, 4, 4]
        things:
          - {thing: fridge, id: fridge, contains: [{thing: chicken, id: chicken}]}
          - {thing: oven, id: oven}
          - thing: counter
            id: counter
            at: [4, 3.6]
            size: [1.6, 0.6, 0.9]
            provenance: assumed
            on_top:
              - {thing: mug, id: white_mug, colour: white}
              - {thing: mug, id: red_mug, colour: red}
              - {thing: bowl, id: bowl, body: {mass: 6}}
      - {room: pantry, rect: [3, -3, 3, 3]}
      - {room: living room, id: lounge, rect: [0, -3, 3, 3], things: [{thing: sofa, id: sofa}]}
    doors:
      - {between: [hall, kitchen], id: kitchen_door, state: closed, at: [2, 1]}
    openings:
      - {between: [hall, lounge], id: hall_arch, at: [1, 0]}
      - {between: [lounge, pantry], id: pantry_arch, at: [3, -1.5]}
      - {between: [pantry, kitchen], id: kitchen_arch, at: [4, 0]}
  - floor: First floor
    elevation: 2.8
    rooms:
      - {room: bedroom, rect: [0, 0, 6, 4], things: [{thing: desk, id: desk}]}
stairs:
  - {between: [hall, bedroom], id: stairs}
