building: Villa
robot: hall
floors:
  - floor: Floor A
    rooms:
      - room: hall
        id: hall
        things:
          - {thing: bench, id: bench, on_top: [{thing: umbrella, id: umbrella}]}
      - room: kitchen
        id: kitchen
        things:
          - thing: refrigerator
            id: fridge
            contains: [{thing: milk, id: milk}, {thing: soup, id: soup}, {thing: chicken, id: chicken}]
          - {thing: oven, id: oven}
          - {thing: dishwasher, id: dishwasher}
          - {thing: sink, id: sink}
          - {thing: bin, id: trash}
          - thing: counter
            id: counter
            on_top:
              - {thing: microwave, id: microwave}
              - {thing: kettle, id: kettle}
              - {thing: mug, id: red_mug, colour: red, owner: Zoë, material: ceramic}
              - {thing: mug, id: blue_mug, colour: blue, material: steel}
              - {thing: plate, id: plate}
              - {thing: apple, id: apple}
          - {thing: cabinet, id: cabinet, contains: [{thing: fork, id: fork_1}, {thing: fork, id: fork_2}]}
      - room: dining room
        id: dining_room
        things:
          - {thing: dining table, id: dining_table}
          - {thing: chair, id: chair_1, colour: green}
          - {thing: chair, id: chair_2, colour: green}
          - {thing: chair, id: chair_3, colour: white}
      - room: living room
        id: living_room
        things:
          - {thing: sofa, id: sofa, on_top: [{thing: cushion, id: grey_cushion, colour: gray}]}
          - {thing: cushion, id: pink_cushion, colour: pink}
          - {thing: cushion, id: black_cushion, colour: black}
          - {thing: television, id: tv}
          - {thing: coffee table, id: coffee_table, on_top: [{thing: book, id: novel, colour: yellow, owner: Omar}]}
          - {thing: floor lamp, id: floor_lamp, state: "on"}
    doors:
      - {id: kitchen_door, between: [hall, kitchen], state: open}
      - {id: living_door, between: [hall, living_room], state: closed}
    openings:
      - [kitchen, dining_room]
      - [dining_room, living_room]
  - floor: Floor B
    rooms:
      - {room: landing, id: landing}
      - room: study
        id: study
        things:
          - thing: desk
            id: desk
            on_top:
              - {thing: mug, id: white_mug, colour: white, owner: Omar}
              - {thing: lamp, id: desk_lamp}
              - {thing: pen, id: pen}
              - {thing: stapler, id: stapler}
      - room: bedroom
        id: big_bedroom
        things:
          - {thing: bed, id: big_bed, on_top: [{thing: book, id: atlas, colour: blue}]}
          - {thing: nightstand, id: nightstand, on_top: [{thing: lamp, id: bed_lamp, state: "on"}]}
      - room: bedroom
        id: small_bedroom
        things: [{thing: bed, id: small_bed}, {thing: ladder, id: ladder, affords: [bimanual]}]
      - {room: bathroom, id: bathroom, things: [{thing: towel, id: towel}]}
    doors:
      - {id: study_door, between: [landing, study], state: open}
      - {id: big_door, between: [landing, big_bedroom], state: closed}
      - {id: small_door, between: [landing, small_bedroom], state: open}
      - {id: bathroom_door, between: [big_bedroom, bathroom], state: closed}
stairs:
  - {id: stairs, between: [hall, landing]}
