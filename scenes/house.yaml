# A family house on a slope, 14 m by 10 m. The format is described in docs/scene-format.md.
building: Hillside house
description: Three storeys on a slope, with two staircases, two kitchens and several ways round. Nobody knows where the keys are.
suggestions:
  - Cook the chicken from the refrigerator in the kitchen on Floor B in the oven, then serve it on the island table
  - Bring the mug to the study
  - Take Grandma's reading glasses to the living room without going through the garden corridor
  - Put the teddy bear and the storybook from the playroom on Maya's bed
  - Wash the shirt from the laundry basket in the utility room, then dry it
  - Turn off all the lamps on Floor C
  - Put the piano in the garage
  - Where is the first aid kit?
  - Bring me my keys
robot: {in: entrance hall, at: [6.8, 1.4], turn: 90}

floors:
  - floor: Floor A
    elevation: 0
    rooms:
      - room: corridor
        name: garden corridor
        rect: [5, 0, 3, 10]
        things:
          - thing: shoe rack
            material: pine
            at: [7.79, 0.75]
            turn: 270
            size: [0.75, 0.3, 0.5]
            contains:
              - {thing: wellingtons, colour: green, owner: Tom, offset: [0.12, 0], raised: 0.011, size: [0.23, 0.25, 0.36]}
              - {thing: trainers, colour: white, owner: Maya, offset: [-0.22, 0], raised: 0.011, size: [0.19, 0.24, 0.09]}
          - thing: bench
            material: pine
            at: [6.5, 9.74]
            size: [1.2, 0.4, 0.45]
            on_top:
              - {thing: watering can, colour: green, offset: [0.21, -0.02], size: [0.34, 0.15, 0.26]}
          - {thing: plant, at: [7.6, 9.8], size: [0.28, 0.28, 0.5]}
          - {thing: fire extinguisher, colour: red, at: [7.86, 3.6], turn: 270, size: [0.16, 0.16, 0.5]}

      - room: garage
        rect: [0, 0, 5, 5.5]
        things:
          - {thing: car, colour: blue, at: [1.6, 2.6], size: [1.8, 4.4, 1.48]}
          - thing: shelf
            material: steel
            at: [4.2, 5.24]
            size: [1.2, 0.4, 1.5]
            contains:
              - {thing: paint, colour: white, offset: [0.48, 0.06], raised: 1.004, size: [0.15, 0.15, 0.17]}
              - {thing: torch, colour: yellow, offset: [0.45, -0.01], raised: 0.011, size: [0.17, 0.04, 0.04]}
              - {thing: extension lead, offset: [-0.14, 0.02], raised: 1.004, size: [0.3, 0.07, 0.04]}
              - thing: toolbox
                colour: red
                offset: [0.18, -0.01]
                raised: 0.507
                size: [0.44, 0.22, 0.21]
                contains:
                  - {thing: screwdriver, offset: [0.15, 0], turn: 90, raised: 0.005, size: [0.21, 0.03, 0.03]}
                  - {thing: spanner, offset: [-0.01, 0.04], raised: 0.005, size: [0.24, 0.07, 0.04]}
                  - {thing: pliers, offset: [-0.06, -0.05], raised: 0.005, size: [0.24, 0.07, 0.04]}
              - {thing: football, offset: [0, -0.03], raised: 0.011, size: [0.22, 0.22, 0.22]}
          - {thing: bicycle, colour: red, owner: Tom, at: [3.9, 0.34], turn: 180, size: [1.72, 0.55, 1.02]}
          - thing: freezer
            colour: white
            at: [4.63, 3.9]
            turn: 270
            size: [0.62, 0.62, 0.88]
            contains:
              - {thing: peas, offset: [-0.01, -0.1], raised: 0.011, size: [0.16, 0.12, 0.05]}
              - {thing: ice cream, offset: [-0.08, 0.1], raised: 0.011, size: [0.16, 0.11, 0.09]}
              - {thing: pizza, offset: [0.05, -0.02], raised: 0.445, size: [0.29, 0.29, 0.03]}
          - {thing: recycling bin, colour: green, at: [4.79, 1], turn: 270, size: [0.3, 0.3, 0.48]}

      - room: workshop
        owner: Tom
        rect: [0, 5.5, 5, 4.5]
        things:
          - thing: workbench
            at: [2, 9.59]
            size: [2, 0.7, 0.9]
            on_top:
              - {thing: hammer, offset: [0.42, -0.04], size: [0.32, 0.12, 0.03]}
              - {thing: drill, offset: [0.01, -0.13], size: [0.24, 0.08, 0.23]}
              - {thing: tape measure, colour: yellow, offset: [-0.83, 0.25], size: [0.07, 0.07, 0.04]}
              - {thing: glue, offset: [-0.49, -0.11], size: [0.04, 0.04, 0.11]}
              - {thing: pencil, offset: [0.2, 0.21], size: [0.14, 0.012, 0.012]}
              - {thing: mug, colour: green, owner: Tom, offset: [-0.36, 0.13], size: [0.075, 0.075, 0.095]}
              - {thing: radio, offset: [0.8, -0.01], size: [0.24, 0.11, 0.14]}
          - {thing: stool, at: [2, 8.9], size: [0.36, 0.36, 0.62]}
          - thing: cabinet
            colour: grey
            material: steel
            at: [0.29, 7.6]
            turn: 90
            size: [0.8, 0.45, 0.9]
            contains:
              - {thing: sandpaper, offset: [-0.02, -0.01], raised: 0.455, size: [0.23, 0.28, 0.005]}
              - {thing: clamp, offset: [-0.1, -0.07], raised: 0.011, size: [0.24, 0.07, 0.04]}
              - {thing: paintbrush, offset: [-0.16, 0.08], raised: 0.011, size: [0.22, 0.03, 0.015]}
              - {thing: light bulb, offset: [0.12, -0.01], raised: 0.011, size: [0.06, 0.06, 0.11]}
          - {thing: ladder, at: [4.2, 9.87], size: [0.46, 0.14, 1.55]}
          - thing: cardboard box
            at: [1, 5.77]
            turn: 180
            size: [0.62, 0.42, 0.34]
            contains:
              - {thing: fairy lights, offset: [0.16, 0.07], raised: 0.005, size: [0.18, 0.18, 0.06]}
              - {thing: photo album, offset: [-0.13, -0.01], raised: 0.005, size: [0.26, 0.3, 0.04]}

      - room: playroom
        rect: [8, 0, 6, 4]
        things:
          - {thing: rug, colour: green, at: [11, 2], size: [2.4, 1.6, 0.01]}
          - thing: toy box
            colour: blue
            at: [10, 0.27]
            turn: 180
            size: [0.72, 0.42, 0.44]
            contains:
              - {thing: toy car, colour: red, offset: [-0.23, 0.13], raised: 0.005, size: [0.15, 0.07, 0.06]}
              - {thing: doll, owner: Maya, offset: [-0.15, -0.05], raised: 0.005, size: [0.1, 0.06, 0.3]}
              - {thing: building blocks, offset: [0.12, -0.02], raised: 0.005, size: [0.2, 0.15, 0.1]}
          - thing: sofa
            colour: yellow
            at: [13.52, 2]
            turn: 270
            size: [1.8, 0.85, 0.5]
            on_top:
              - {thing: teddy bear, colour: brown, owner: Maya, offset: [-0.29, 0.15], size: [0.22, 0.17, 0.3]}
              - {thing: cushion, colour: red, offset: [0.35, -0.03], size: [0.42, 0.42, 0.13]}
          - thing: shelf
            colour: white
            at: [12, 0.23]
            turn: 180
            size: [1.2, 0.35, 0.9]
            contains:
              - {thing: puzzle, offset: [0.22, 0], raised: 0.455, size: [0.3, 0.26, 0.06]}
              - {thing: board game, offset: [0, -0.01], raised: 0.011, size: [0.3, 0.26, 0.06]}
              - {thing: soft toy, colour: grey, offset: [-0.17, 0.02], raised: 0.455, size: [0.22, 0.17, 0.3]}
          - thing: table
            colour: white
            at: [11, 2]
            size: [0.9, 0.6, 0.5]
            on_top:
              - {thing: storybook, offset: [-0.13, 0.08], size: [0.15, 0.22, 0.03]}
              - {thing: crayon, colour: red, offset: [-0.18, -0.1], size: [0.14, 0.012, 0.012]}
              - {thing: crayon, colour: blue, offset: [-0.29, 0.27], size: [0.14, 0.012, 0.012]}
              - {thing: sketchbook, owner: Maya, offset: [0.17, -0.02], size: [0.22, 0.3, 0.015]}
          - {thing: bean bag, colour: orange, at: [10.2, 3.56], size: [0.75, 0.75, 0.55]}
          - {thing: dolls house, owner: Maya, at: [8.8, 0.21], turn: 180, size: [0.6, 0.3, 0.55]}
          - {thing: ball, colour: red, at: [9.4, 1.3], size: [0.2, 0.2, 0.2]}

      - room: utility room
        rect: [8, 4, 3, 2.5]
        things:
          - thing: washing machine
            colour: white
            at: [9.2, 4.36]
            turn: 180
            size: [0.6, 0.6, 0.85]
            on_top:
              - {thing: detergent, offset: [0.1, -0.04], size: [0.16, 0.1, 0.26]}
              - {thing: fabric softener, offset: [-0.09, 0.11], size: [0.1, 0.07, 0.26]}
          - {thing: tumble dryer, colour: white, at: [9.85, 4.36], turn: 180, size: [0.6, 0.6, 0.85]}
          - thing: laundry basket
            material: wicker
            at: [10.55, 4.27]
            turn: 180
            size: [0.55, 0.42, 0.55]
            contains:
              - {thing: shirt, colour: blue, owner: Tom, offset: [0.09, -0.01], raised: 0.005, size: [0.3, 0.24, 0.04]}
              - {thing: socks, colour: grey, offset: [-0.2, -0.01], turn: 90, raised: 0.005, size: [0.18, 0.09, 0.04]}
          - thing: shelf
            at: [10.79, 5.7]
            turn: 270
            size: [0.9, 0.3, 1.5]
            contains:
              - {thing: iron, offset: [0.14, -0.01], raised: 0.507, size: [0.28, 0.12, 0.15]}
              - {thing: bleach, offset: [-0.13, 0.01], raised: 1.004, size: [0.1, 0.07, 0.26]}
              - {thing: cloth, colour: yellow, offset: [0, -0.02], raised: 0.011, size: [0.18, 0.16, 0.02]}
              - {thing: bin bag, offset: [0.31, 0.05], raised: 1.004, size: [0.2, 0.07, 0.07]}
          - {thing: vacuum cleaner, at: [8.45, 6.29], size: [0.3, 0.3, 1.05]}

      - room: bathroom
        name: shower room
        rect: [11, 4, 3, 2.5]
        things:
          - thing: shower
            at: [13.49, 4.55]
            turn: 270
            size: [0.9, 0.9, 2.05]
            contains:
              - {thing: shampoo, offset: [-0.03, -0.06], raised: 0.52, size: [0.07, 0.045, 0.2]}
              - {thing: shower gel, offset: [-0.15, -0.17], raised: 0.011, size: [0.06, 0.04, 0.17]}
          - thing: toilet
            colour: white
            at: [13.6, 5.9]
            turn: 270
            size: [0.4, 0.68, 0.78]
            on_top:
              - {thing: toilet paper, offset: [0.06, -0.04], size: [0.11, 0.11, 0.1]}
          - thing: sink
            colour: white
            at: [11.31, 5.3]
            turn: 90
            size: [0.6, 0.5, 0.88]
            on_top:
              - {thing: soap, offset: [0.12, -0.03], size: [0.09, 0.06, 0.03]}
              - {thing: toothbrush, colour: purple, owner: Grandma, offset: [-0.07, 0.1], size: [0.19, 0.02, 0.02]}
          - thing: towel rail
            at: [12.3, 6.39]
            raised: 1.05
            size: [0.6, 0.1, 0.06]
            on_top:
              - {thing: hand towel, colour: pink, offset: [0.08, 0], size: [0.26, 0.1, 0.04]}

      - room: kitchen
        name: garden kitchen
        owner: Grandma
        rect: [8, 6.5, 4, 3.5]
        things:
          - thing: refrigerator
            colour: cream
            at: [8.5, 9.63]
            size: [0.6, 0.62, 1.3]
            contains:
              - {thing: milk, offset: [0.11, -0.21], raised: 0.87, size: [0.07, 0.07, 0.22]}
              - {thing: butter, offset: [0.2, -0.01], raised: 0.44, size: [0.11, 0.07, 0.04]}
              - {thing: soup, offset: [-0.11, -0.21], raised: 0.87, size: [0.07, 0.07, 0.12]}
              - {thing: lemon, offset: [-0.11, -0.22], raised: 0.44, size: [0.06, 0.06, 0.06]}
          - thing: counter
            at: [9.6, 9.64]
            size: [1.5, 0.6, 0.9]
            on_top:
              - {thing: kettle, colour: cream, offset: [-0.24, 0.09], size: [0.21, 0.16, 0.24]}
              - {thing: teapot, colour: blue, offset: [-0.54, 0.17], size: [0.22, 0.15, 0.15]}
              - {thing: tea, offset: [-0.62, -0.23], size: [0.13, 0.08, 0.08]}
              - {thing: biscuit, offset: [-0.33, -0.09], size: [0.19, 0.06, 0.06]}
              - {thing: microwave, colour: white, offset: [0.25, 0.08], size: [0.5, 0.38, 0.3]}
          - thing: sink
            material: steel
            at: [10.7, 9.64]
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: teacup, colour: white, offset: [0.12, -0.04], raised: 0.005, size: [0.09, 0.09, 0.06]}
          - thing: kitchen cabinet
            at: [11.4, 9.64]
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: plate, colour: blue, offset: [0.07, -0.02], raised: 0.455, size: [0.25, 0.25, 0.025]}
              - {thing: bowl, colour: blue, offset: [0, -0.08], raised: 0.011, size: [0.16, 0.16, 0.07]}
              - {thing: jam, offset: [0.22, -0.01], raised: 0.011, size: [0.075, 0.075, 0.1]}
              - {thing: sugar, offset: [-0.08, 0.11], raised: 0.011, size: [0.1, 0.07, 0.15]}
          - thing: table
            material: pine
            at: [10.4, 8]
            size: [0.8, 0.7, 0.74]
            on_top:
              - {thing: reading glasses, owner: Grandma, offset: [-0.16, -0.11], size: [0.14, 0.05, 0.04]}
              - {thing: newspaper, offset: [0.12, -0.02], size: [0.29, 0.36, 0.01]}
              - {thing: pill organiser, owner: Grandma, offset: [-0.25, 0.25], size: [0.18, 0.06, 0.03]}
              - {thing: mug, colour: pink, owner: Grandma, offset: [-0.21, 0.04], size: [0.075, 0.075, 0.095]}
          - {thing: chair, material: pine, at: [11.06, 8.2], turn: 270, size: [0.45, 0.5, 0.88]}

      - room: staircase
        name: foot of the back stairs
        rect: [12, 6.5, 2, 3.5]
    doors:
      - {between: [garden corridor, garage], at: [5, 2], state: closed}
      - {between: [garden corridor, workshop], at: [5, 7.6]}
      - {between: [garage, workshop], at: [3, 5.5], state: closed}
      - {between: [garden corridor, playroom], at: [8, 2]}
      - {between: [garden corridor, utility room], at: [8, 5.4], state: closed}
      - {between: [playroom, shower room], at: [12.2, 4], state: closed}
      - {between: [garden corridor, garden kitchen], at: [8, 7.8]}
      - {between: [utility room, garden kitchen], at: [9.4, 6.5]}
    openings:
      - {between: [garden kitchen, foot of the back stairs], at: [12, 7.2], width: 1}

  - floor: Floor B
    elevation: 2.8
    rooms:
      - room: lobby
        name: entrance hall
        rect: [5, 0, 3, 8.2]
        things:
          - thing: console table
            material: oak
            at: [7.76, 0.75]
            turn: 270
            size: [1.05, 0.35, 0.8]
            on_top:
              - {thing: bowl, colour: blue, material: ceramic, offset: [0.22, -0.01], size: [0.16, 0.16, 0.07]}
              - {thing: letter, owner: Priya, offset: [-0.15, 0.05], size: [0.22, 0.11, 0.01]}
              - {thing: sunglasses, owner: Priya, offset: [-0.06, -0.11], size: [0.14, 0.05, 0.04]}
              - {thing: vase, colour: white, offset: [-0.4, 0.01], size: [0.14, 0.14, 0.28]}
          - {thing: coat stand, at: [5.4, 0.29], turn: 180, size: [0.45, 0.45, 1.75]}
          - thing: umbrella stand
            at: [6, 0.18]
            turn: 180
            size: [0.24, 0.24, 0.5]
            contains:
              - {thing: umbrella, colour: black, owner: Tom, offset: [0.01, 0], raised: 0.005, size: [0.07, 0.07, 0.75]}
          - thing: shoe rack
            material: oak
            at: [6.9, 0.21]
            turn: 180
            size: [0.75, 0.3, 0.5]
            contains:
              - {thing: shoes, colour: brown, owner: Tom, offset: [0.18, 0], turn: 90, raised: 0.011, size: [0.21, 0.29, 0.11]}
              - {thing: boots, colour: black, owner: Priya, offset: [-0.15, 0], raised: 0.011, size: [0.22, 0.26, 0.28]}
          - {thing: mirror, at: [7.92, 6.6], turn: 270, raised: 1.05, size: [0.55, 0.03, 0.8]}
          - {thing: parcel, owner: Priya, at: [7.6, 3.5], size: [0.3, 0.22, 0.15]}

      - room: living room
        rect: [0, 0, 5, 6]
        things:
          - {thing: rug, colour: beige, at: [2.1, 3], size: [2.2, 2.6, 0.01]}
          - thing: sofa
            colour: grey
            at: [0.51, 3]
            turn: 90
            size: [2.3, 0.9, 0.5]
            on_top:
              - {thing: cushion, colour: yellow, offset: [0.47, -0.03], size: [0.42, 0.42, 0.13]}
              - {thing: cushion, colour: blue, offset: [-0.35, 0.1], size: [0.42, 0.42, 0.13]}
              - {thing: blanket, colour: cream, material: wool, offset: [-0.84, 0.04], size: [0.42, 0.34, 0.1]}
              - {thing: tablet, owner: Maya, offset: [-0.93, -0.33], size: [0.25, 0.17, 0.008]}
          - thing: coffee table
            material: oak
            at: [2, 3]
            turn: 90
            size: [1.05, 0.55, 0.42]
            on_top:
              - {thing: remote control, colour: black, offset: [-0.16, 0.11], size: [0.18, 0.05, 0.025]}
              - {thing: magazine, offset: [0.21, -0.02], size: [0.21, 0.28, 0.006]}
              - {thing: mug, colour: blue, offset: [-0.03, -0.17], size: [0.075, 0.075, 0.095]}
              - {thing: coaster, offset: [0.43, -0.06], size: [0.1, 0.1, 0.006]}
          - thing: tv stand
            material: oak
            at: [4.73, 4.2]
            turn: 270
            size: [1.4, 0.42, 0.5]
            contains:
              - {thing: games console, offset: [0.27, -0.01], raised: 0.011, size: [0.3, 0.25, 0.07]}
              - {thing: dvd, offset: [0.56, 0], raised: 0.011, size: [0.135, 0.19, 0.015]}
            on_top:
              - {thing: television, colour: black, offset: [0, 0.09], size: [1.1, 0.18, 0.68]}
          - thing: armchair
            colour: green
            at: [2, 0.48]
            turn: 180
            size: [0.85, 0.85, 0.5]
            on_top:
              - {thing: novel, owner: Priya, offset: [0.17, -0.05], size: [0.15, 0.22, 0.03]}
          - thing: side table
            material: oak
            at: [0.3, 1.4]
            turn: 90
            size: [0.48, 0.48, 0.55]
            on_top:
              - {thing: table lamp, colour: white, state: on, offset: [0.01, 0.05], size: [0.26, 0.26, 0.45]}
              - {thing: photo, offset: [-0.11, -0.18], size: [0.16, 0.06, 0.2]}
          - {thing: floor lamp, colour: black, at: [0.24, 4.6], turn: 90, size: [0.36, 0.36, 1.6]}
          - thing: bookcase
            material: oak
            at: [1, 5.78]
            size: [1.2, 0.32, 1.85]
            contains:
              - {thing: book, colour: red, offset: [0, -0.01], raised: 0.471, size: [0.15, 0.22, 0.03]}
              - {thing: book, colour: green, offset: [0.12, -0.01], raised: 0.011, size: [0.15, 0.22, 0.03]}
              - {thing: atlas, offset: [0.44, 0], raised: 0.93, size: [0.19, 0.26, 0.05]}
              - {thing: chess, offset: [0.22, 0], raised: 1.391, size: [0.3, 0.26, 0.06]}
              - {thing: statue, offset: [-0.03, -0.05], raised: 0.93, size: [0.13, 0.13, 0.3]}
          - thing: piano
            colour: black
            at: [3.8, 0.36]
            turn: 180
            size: [1.48, 0.6, 1.22]
            on_top:
              - {thing: sheet music, offset: [0.32, -0.02], size: [0.21, 0.3, 0.004]}
              - {thing: candle, colour: white, offset: [0.64, -0.01], size: [0.07, 0.07, 0.12]}
          - {thing: plant, at: [0.4, 0.4], size: [0.4, 0.4, 1.1]}
          - {thing: painting, at: [0.07, 3], turn: 90, raised: 1.4, size: [1.1, 0.03, 0.7]}

      - room: study
        owner: Priya
        rect: [0, 6, 5, 4]
        things:
          - thing: desk
            material: oak
            at: [2, 9.59]
            size: [1.6, 0.7, 0.74]
            on_top:
              - {thing: laptop, colour: silver, owner: Priya, offset: [0.32, -0.03], size: [0.33, 0.23, 0.02]}
              - {thing: desk lamp, colour: black, offset: [0.64, -0.01], size: [0.18, 0.18, 0.45]}
              - {thing: notebook, colour: red, owner: Priya, offset: [0.01, -0.1], size: [0.15, 0.21, 0.015]}
              - {thing: pen, colour: blue, offset: [-0.36, -0.11], size: [0.14, 0.012, 0.012]}
              - {thing: stapler, offset: [0.16, 0.2], size: [0.15, 0.04, 0.06]}
              - {thing: pen holder, offset: [-0.65, 0.24], size: [0.08, 0.08, 0.1]}
              - {thing: headphones, colour: black, offset: [-0.26, 0.13], size: [0.17, 0.08, 0.19]}
          - {thing: office chair, colour: black, at: [2, 8.85], turn: 180, size: [0.6, 0.6, 1]}
          - thing: filing cabinet
            colour: grey
            at: [3.4, 9.64]
            size: [0.5, 0.6, 0.72]
            contains:
              - {thing: passport, owner: Priya, offset: [0.16, 0.09], raised: 0.538, size: [0.09, 0.125, 0.005]}
              - {thing: folder, colour: blue, offset: [-0.08, 0.05], raised: 0.538, size: [0.25, 0.32, 0.04]}
              - {thing: scissors, offset: [-0.02, -0.22], raised: 0.538, size: [0.2, 0.08, 0.012]}
            on_top:
              - {thing: printer, offset: [0.01, 0.08], size: [0.44, 0.38, 0.26]}
          - thing: bookcase
            colour: white
            at: [0.21, 8]
            turn: 90
            size: [0.85, 0.3, 1.85]
            contains:
              - {thing: dictionary, offset: [0.28, 0], raised: 0.93, size: [0.19, 0.26, 0.05]}
              - {thing: textbook, offset: [0.15, 0], raised: 1.391, size: [0.2, 0.26, 0.03]}
              - {thing: biography, offset: [0, 0], raised: 0.471, size: [0.15, 0.22, 0.03]}
              - {thing: camera, offset: [-0.02, -0.06], raised: 0.93, size: [0.13, 0.08, 0.09]}
              - {thing: trophy, offset: [0.08, -0.03], raised: 0.011, size: [0.12, 0.12, 0.28]}
          - {thing: bin, colour: grey, at: [0.8, 9.79], size: [0.3, 0.3, 0.48]}
          - {thing: armchair, colour: brown, material: leather, at: [1.2, 6.49], turn: 180, size: [0.85, 0.85, 0.5]}
          - {thing: plant, at: [4.5, 9.8], size: [0.28, 0.28, 0.5]}

      - room: bathroom
        name: cloakroom
        rect: [5, 8.2, 3, 1.8]
        things:
          - thing: toilet
            colour: white
            at: [5.4, 9.2]
            turn: 90
            size: [0.4, 0.68, 0.78]
            on_top:
              - {thing: toilet paper, offset: [0.06, -0.04], size: [0.11, 0.11, 0.1]}
          - thing: sink
            colour: white
            at: [7.74, 9.2]
            turn: 270
            size: [0.5, 0.4, 0.88]
            on_top:
              - {thing: hand soap, offset: [0.1, -0.02], size: [0.07, 0.07, 0.17]}
          - thing: towel rail
            at: [6.6, 9.89]
            raised: 1.05
            size: [0.6, 0.1, 0.06]
            on_top:
              - {thing: hand towel, colour: white, offset: [0.08, 0], size: [0.26, 0.1, 0.04]}
          - {thing: mirror, at: [7.92, 9.2], turn: 270, raised: 1.1, size: [0.55, 0.03, 0.8]}

      - room: dining room
        rect: [8, 0, 6, 4]
        things:
          - thing: dining table
            material: oak
            at: [11.2, 1.9]
            size: [2, 0.95, 0.75]
            on_top:
              - {thing: vase, material: glass, offset: [0.85, -0.01], size: [0.14, 0.14, 0.28]}
              - {thing: candle, colour: red, offset: [0.22, -0.21], size: [0.07, 0.07, 0.12]}
              - {thing: candle, colour: red, offset: [-0.36, 0.19], size: [0.07, 0.07, 0.12]}
              - {thing: jug, colour: white, offset: [0.01, -0.17], size: [0.14, 0.14, 0.23]}
              - {thing: salt shaker, offset: [-0.05, -0.34], size: [0.05, 0.05, 0.1]}
              - {thing: pepper shaker, offset: [-0.84, 0.36], size: [0.05, 0.05, 0.1]}
              - {thing: napkin, colour: white, offset: [0.46, -0.06], size: [0.16, 0.16, 0.01]}
          - {thing: chair, material: oak, at: [10.6, 1.15], turn: 180, size: [0.45, 0.5, 0.88]}
          - {thing: chair, material: oak, at: [11.2, 1.15], turn: 180, size: [0.45, 0.5, 0.88]}
          - {thing: chair, material: oak, at: [11.8, 1.15], turn: 180, size: [0.45, 0.5, 0.88]}
          - {thing: chair, material: oak, at: [10.6, 2.65], size: [0.45, 0.5, 0.88]}
          - {thing: chair, material: oak, at: [11.8, 2.65], size: [0.45, 0.5, 0.88]}
          - {thing: high chair, colour: white, at: [11.2, 2.65], size: [0.5, 0.5, 0.95]}
          - thing: sideboard
            material: oak
            at: [13.71, 2]
            turn: 270
            size: [1.5, 0.45, 0.86]
            contains:
              - {thing: tablecloth, colour: white, offset: [-0.45, -0.03], raised: 0.011, size: [0.3, 0.24, 0.04]}
              - {thing: platter, offset: [-0.41, -0.01], raised: 0.435, size: [0.38, 0.27, 0.03]}
            on_top:
              - {thing: wine, offset: [0.64, -0.01], size: [0.08, 0.08, 0.3]}
              - {thing: table lamp, colour: cream, offset: [-0.23, 0.03], size: [0.26, 0.26, 0.45]}
              - thing: tray
                material: wood
                offset: [0.26, -0.01]
                size: [0.44, 0.32, 0.03]
                on_top:
                  - {thing: wine glass, offset: [0.08, -0.02], size: [0.08, 0.08, 0.2]}
                  - {thing: wine glass, offset: [-0.06, 0.05], size: [0.08, 0.08, 0.2]}
          - thing: display cabinet
            at: [13.1, 3.73]
            size: [0.95, 0.42, 1.8]
            contains:
              - {thing: teacup, colour: white, offset: [-0.17, -0.06], raised: 0.458, size: [0.09, 0.09, 0.06]}
              - {thing: saucer, colour: white, offset: [0.01, 0], raised: 0.905, size: [0.14, 0.14, 0.02]}
              - {thing: teapot, colour: white, offset: [-0.09, -0.02], raised: 1.353, size: [0.22, 0.15, 0.15]}
          - {thing: plant, at: [9, 0.26], turn: 180, size: [0.4, 0.4, 1.1]}

      - room: kitchen
        outline: [[8, 4], [14, 4], [14, 6.5], [12, 6.5], [12, 10], [8, 10]]
        things:
          - thing: kitchen cabinet
            colour: white
            at: [8.36, 6.3]
            turn: 90
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: plate, colour: white, offset: [0.02, 0.09], raised: 0.011, size: [0.25, 0.25, 0.025]}
              - {thing: plate, colour: white, offset: [-0.01, -0.03], raised: 0.455, size: [0.25, 0.25, 0.025]}
              - {thing: bowl, colour: white, offset: [-0.15, -0.18], raised: 0.011, size: [0.16, 0.16, 0.07]}
              - {thing: glass, offset: [0.04, -0.18], raised: 0.011, size: [0.075, 0.075, 0.12]}
              - {thing: glass, offset: [0.21, 0.2], raised: 0.455, size: [0.075, 0.075, 0.12]}
            on_top:
              - {thing: toaster, colour: silver, offset: [0.07, -0.03], size: [0.28, 0.17, 0.19]}
              - {thing: bread, offset: [-0.14, 0.18], size: [0.25, 0.12, 0.12]}
          - thing: dishwasher
            colour: silver
            at: [8.36, 6.95]
            turn: 90
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: plate, colour: white, offset: [0.07, -0.02], raised: 0.455, size: [0.25, 0.25, 0.025]}
              - {thing: fork, offset: [0, -0.11], raised: 0.011, size: [0.2, 0.03, 0.015]}
              - {thing: spoon, offset: [-0.06, 0.12], raised: 0.011, size: [0.2, 0.03, 0.015]}
          - thing: sink
            material: steel
            at: [8.36, 7.6]
            turn: 90
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: mug, colour: red, owner: Tom, offset: [-0.09, 0.11], raised: 0.005, size: [0.075, 0.075, 0.095]}
              - {thing: sponge, colour: yellow, offset: [0.11, -0.04], raised: 0.005, size: [0.11, 0.07, 0.04]}
          - thing: counter
            material: marble
            at: [8.36, 8.65]
            turn: 90
            size: [1.4, 0.6, 0.9]
            on_top:
              - {thing: kettle, colour: silver, offset: [-0.03, -0.16], size: [0.21, 0.16, 0.24]}
              - {thing: coffee machine, colour: black, offset: [0.29, -0.02], size: [0.24, 0.32, 0.35]}
              - {thing: mug, colour: white, owner: Priya, offset: [0.6, -0.01], size: [0.075, 0.075, 0.095]}
              - {thing: washing up liquid, offset: [-0.56, 0.21], size: [0.08, 0.05, 0.22]}
              - {thing: tea towel, colour: red, offset: [-0.21, 0.09], size: [0.24, 0.16, 0.02]}
          - thing: counter
            material: marble
            at: [9.3, 9.64]
            size: [1.1, 0.6, 0.9]
            on_top:
              - {thing: microwave, colour: silver, offset: [-0.23, 0.08], size: [0.5, 0.38, 0.3]}
              - {thing: chopping board, material: wood, offset: [0.28, 0.12], size: [0.36, 0.25, 0.02]}
              - {thing: knife, material: steel, offset: [0.24, -0.08], size: [0.23, 0.025, 0.015]}
          - thing: stove
            colour: black
            at: [10.2, 9.64]
            size: [0.6, 0.6, 0.9]
            on_top:
              - {thing: frying pan, colour: black, offset: [-0.12, -0.04], size: [0.27, 0.27, 0.06]}
              - {thing: saucepan, material: steel, offset: [0.18, 0.06], size: [0.19, 0.19, 0.11]}
          - {thing: oven, colour: silver, at: [10.85, 9.64], size: [0.6, 0.6, 0.9]}
          - thing: drawer unit
            colour: white
            at: [11.55, 9.64]
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: fork, offset: [0.06, -0.12], raised: 0.718, size: [0.2, 0.03, 0.015]}
              - {thing: spoon, offset: [-0.1, 0.25], raised: 0.718, size: [0.2, 0.03, 0.015]}
              - {thing: spatula, offset: [0.02, 0.14], raised: 0.718, size: [0.29, 0.07, 0.03]}
              - {thing: whisk, offset: [-0.06, 0], raised: 0.718, size: [0.29, 0.07, 0.03]}
              - {thing: tin opener, offset: [-0.14, -0.23], raised: 0.718, size: [0.18, 0.05, 0.04]}
            on_top:
              - {thing: cookbook, offset: [0.09, -0.02], size: [0.2, 0.26, 0.03]}
              - {thing: olive oil, offset: [-0.21, 0.21], size: [0.07, 0.07, 0.27]}
          - thing: refrigerator
            colour: silver
            at: [13.6, 5.1]
            turn: 270
            size: [0.6, 0.68, 1.8]
            contains:
              - {thing: chicken, offset: [-0.11, -0.2], turn: 90, raised: 0.905, size: [0.16, 0.07, 0.06], body: {mass: 0.4}}
              - {thing: milk, offset: [0.11, -0.25], raised: 0.905, size: [0.07, 0.07, 0.22]}
              - {thing: cheese, offset: [0.2, -0.01], raised: 0.458, size: [0.12, 0.08, 0.04]}
              - {thing: egg, offset: [-0.2, 0.28], raised: 1.353, size: [0.045, 0.045, 0.055]}
              - {thing: egg, offset: [-0.03, 0.06], raised: 0.905, size: [0.045, 0.045, 0.055]}
              - {thing: tomato, offset: [-0.11, -0.25], raised: 0.458, size: [0.065, 0.065, 0.065]}
              - {thing: lettuce, offset: [-0.07, 0.11], raised: 0.458, size: [0.15, 0.15, 0.15]}
              - {thing: orange juice, offset: [-0.18, 0.19], raised: 0.011, size: [0.09, 0.07, 0.2]}
              - {thing: yoghurt, offset: [-0.2, 0.23], raised: 0.905, size: [0.08, 0.08, 0.09]}
              - {thing: carrot, offset: [0.04, 0.19], raised: 0.011, size: [0.18, 0.03, 0.03]}
              - {thing: salmon, offset: [-0.06, 0.07], raised: 1.353, size: [0.2, 0.11, 0.04]}
              - {thing: beer, offset: [0.11, -0.25], raised: 0.458, size: [0.065, 0.065, 0.22]}
          - thing: island table
            material: oak
            at: [9.95, 7.1]
            turn: 90
            size: [1.6, 0.8, 0.9]
            on_top:
              - thing: fruit bowl
                material: wood
                offset: [0.33, -0.04]
                size: [0.3, 0.3, 0.1]
                contains:
                  - {thing: apple, colour: red, offset: [-0.04, 0.04], raised: 0.005, size: [0.07, 0.07, 0.07]}
                  - {thing: apple, colour: green, offset: [0.05, -0.04], raised: 0.005, size: [0.07, 0.07, 0.07]}
                  - {thing: orange, offset: [0.05, 0.05], turn: 90, raised: 0.005, size: [0.07, 0.07, 0.07]}
          - {thing: stool, colour: black, at: [9.95, 5.95], turn: 180, size: [0.36, 0.36, 0.62]}
          - thing: pantry cabinet
            colour: white
            at: [11.66, 7.6]
            turn: 270
            size: [0.6, 0.55, 1.95]
            contains:
              - {thing: rice, offset: [-0.01, -0.17], raised: 0.98, size: [0.12, 0.07, 0.2]}
              - {thing: pasta, offset: [-0.18, 0.18], raised: 0.98, size: [0.12, 0.06, 0.24]}
              - {thing: flour, offset: [0.05, -0.1], raised: 0.011, size: [0.12, 0.08, 0.19]}
              - {thing: cereal, offset: [0.16, -0.01], raised: 0.98, size: [0.2, 0.07, 0.29]}
              - {thing: coffee, offset: [0.21, -0.01], raised: 0.495, size: [0.09, 0.09, 0.16]}
              - {thing: honey, offset: [-0.19, 0.14], raised: 0.011, size: [0.07, 0.07, 0.11]}
              - {thing: chocolate, offset: [0, -0.07], raised: 0.495, size: [0.08, 0.16, 0.01]}
              - {thing: first aid kit, offset: [0.07, -0.03], raised: 1.465, size: [0.25, 0.17, 0.09]}
          - {thing: bin, colour: silver, at: [12.6, 4.21], turn: 180, size: [0.3, 0.3, 0.48]}
          - {thing: wall clock, at: [11.8, 4.08], turn: 180, raised: 1.85, size: [0.3, 0.05, 0.3]}

      - room: staircase
        name: head of the back stairs
        rect: [12, 6.5, 2, 3.5]
    doors:
      - {between: [entrance hall, study], at: [5, 7.4], state: closed}
      - {between: [living room, study], at: [3.4, 6]}
      - {between: [entrance hall, cloakroom], at: [6.6, 8.2], state: closed}
      - {between: [entrance hall, dining room], at: [8, 2.2]}
      - {between: [entrance hall, kitchen], at: [8, 5]}
      - {between: [kitchen, head of the back stairs], at: [12.55, 6.5], state: closed}
    openings:
      - {between: [entrance hall, living room], at: [5, 2], width: 1.6}
      - {between: [dining room, kitchen], at: [10, 4], width: 2}

  - floor: Floor C
    elevation: 5.6
    rooms:
      - room: landing
        rect: [5, 0, 3, 8.2]
        things:
          - thing: linen cupboard
            colour: white
            at: [6.5, 0.31]
            turn: 180
            size: [0.7, 0.5, 1.9]
            contains:
              - {thing: towel, colour: white, offset: [0.03, 0], raised: 0.955, size: [0.36, 0.26, 0.06]}
              - {thing: towel, colour: blue, offset: [-0.05, -0.04], raised: 0.483, size: [0.36, 0.26, 0.06]}
              - {thing: bed sheet, colour: white, offset: [-0.03, -0.04], raised: 0.011, size: [0.34, 0.26, 0.05]}
              - {thing: blanket, colour: grey, offset: [-0.02, -0.01], raised: 1.428, size: [0.42, 0.34, 0.1]}
          - thing: side table
            at: [7.5, 0.3]
            turn: 180
            size: [0.48, 0.48, 0.55]
            on_top:
              - {thing: table lamp, colour: green, state: on, offset: [0.05, -0.01], size: [0.26, 0.26, 0.45]}
          - {thing: painting, at: [7.92, 3.4], turn: 270, raised: 1.35, size: [0.6, 0.03, 0.45]}

      - room: master bedroom
        owner: Priya and Tom
        rect: [0, 0, 5, 5.5]
        things:
          - thing: bed
            material: oak
            at: [1.08, 2.7]
            turn: 90
            size: [1.7, 2.05, 0.55]
            on_top:
              - {thing: pillow, colour: white, offset: [0.27, 0.78], size: [0.62, 0.42, 0.14]}
              - {thing: pillow, colour: white, offset: [-0.46, 0.78], size: [0.62, 0.42, 0.14]}
              - {thing: blanket, colour: navy, offset: [-0.32, -0.29], size: [0.42, 0.34, 0.1]}
              - {thing: pyjamas, colour: blue, owner: Tom, offset: [-0.42, 0.12], size: [0.3, 0.24, 0.04]}
          - thing: nightstand
            material: oak
            at: [0.26, 1.5]
            turn: 90
            size: [0.45, 0.4, 0.55]
            contains:
              - {thing: charger, offset: [0.08, -0.02], raised: 0.368, size: [0.06, 0.05, 0.03]}
            on_top:
              - {thing: bedside lamp, colour: white, state: on, offset: [-0.09, 0.05], size: [0.2, 0.2, 0.36]}
              - {thing: book, colour: blue, owner: Priya, offset: [0.13, -0.05], size: [0.15, 0.22, 0.03]}
              - {thing: glass, offset: [-0.13, -0.14], size: [0.075, 0.075, 0.12]}
          - thing: nightstand
            material: oak
            at: [0.26, 3.9]
            turn: 90
            size: [0.45, 0.4, 0.55]
            on_top:
              - {thing: bedside lamp, colour: white, offset: [0.08, 0.06], size: [0.2, 0.2, 0.36]}
              - {thing: alarm clock, offset: [-0.14, 0.04], size: [0.12, 0.07, 0.09]}
              - {thing: mobile phone, colour: black, owner: Tom, offset: [0, -0.14], size: [0.15, 0.07, 0.009]}
          - thing: dresser
            material: oak
            at: [3.2, 0.3]
            turn: 180
            size: [1.2, 0.48, 0.85]
            contains:
              - {thing: t shirt, colour: white, owner: Tom, offset: [0.22, -0.02], raised: 0.668, size: [0.28, 0.22, 0.02]}
              - {thing: scarf, colour: red, owner: Priya, offset: [-0.16, 0.05], raised: 0.668, size: [0.26, 0.18, 0.05]}
            on_top:
              - thing: jewellery box
                owner: Priya
                offset: [0.25, -0.02]
                size: [0.19, 0.13, 0.09]
                contains:
                  - {thing: necklace, colour: silver, offset: [0.04, 0], raised: 0.005, size: [0.06, 0.06, 0.02]}
                  - {thing: ring, offset: [-0.06, 0], raised: 0.005, size: [0.02, 0.02, 0.006]}
              - {thing: perfume, owner: Priya, offset: [-0.21, 0.09], size: [0.06, 0.04, 0.11]}
              - {thing: watch, owner: Tom, offset: [0.01, -0.09], size: [0.09, 0.04, 0.02]}
              - {thing: wallet, colour: brown, material: leather, owner: Tom, offset: [0.49, 0], size: [0.11, 0.09, 0.02]}
          - thing: armchair
            colour: blue
            at: [4.54, 4.3]
            turn: 270
            size: [0.8, 0.8, 0.5]
            on_top:
              - {thing: cardigan, colour: green, owner: Priya, offset: [0.12, -0.04], size: [0.3, 0.24, 0.04]}
          - {thing: slippers, colour: grey, owner: Priya, at: [2.7, 3.5], size: [0.2, 0.27, 0.08]}

      - room: closet
        name: walk-in closet
        rect: [0, 5.5, 2.4, 4.5]
        things:
          - thing: wardrobe
            colour: white
            at: [0.36, 7.4]
            turn: 90
            size: [1.2, 0.6, 2]
            contains:
              - {thing: shirt, colour: white, owner: Tom, offset: [-0.18, 0.09], raised: 1.005, size: [0.3, 0.24, 0.04]}
              - {thing: jeans, colour: blue, owner: Tom, offset: [-0.3, -0.06], raised: 0.011, size: [0.34, 0.26, 0.04]}
              - {thing: jumper, colour: navy, owner: Tom, offset: [-0.25, -0.02], raised: 0.508, size: [0.33, 0.28, 0.06]}
              - {thing: belt, colour: brown, owner: Tom, offset: [-0.12, -0.17], raised: 1.005, size: [0.11, 0.11, 0.04]}
          - thing: wardrobe
            material: oak
            at: [0.36, 8.8]
            turn: 90
            size: [1.2, 0.6, 2]
            contains:
              - {thing: dress, colour: red, owner: Priya, offset: [-0.24, -0.02], raised: 0.508, size: [0.3, 0.24, 0.04]}
              - {thing: skirt, colour: black, owner: Priya, offset: [-0.3, -0.07], raised: 0.011, size: [0.3, 0.24, 0.04]}
              - {thing: handbag, colour: black, owner: Priya, offset: [-0.2, -0.17], raised: 1.005, size: [0.3, 0.13, 0.23]}
              - {thing: hat, colour: beige, owner: Priya, offset: [-0.16, 0.09], raised: 1.005, size: [0.24, 0.24, 0.12]}
          - {thing: suitcase, colour: blue, at: [1.8, 9.81], size: [0.45, 0.26, 0.68]}
          - {thing: mirror, at: [2.32, 8], turn: 270, raised: 1.05, size: [0.55, 0.03, 0.8]}

      - room: bathroom
        name: en suite
        rect: [2.4, 5.5, 2.6, 4.5]
        things:
          - thing: bathtub
            colour: white
            at: [3.7, 9.56]
            size: [1.7, 0.75, 0.56]
            contains:
              - {thing: shampoo, offset: [0.41, -0.05], raised: 0.005, size: [0.07, 0.045, 0.2]}
              - {thing: conditioner, offset: [0.74, -0.01], raised: 0.005, size: [0.07, 0.045, 0.2]}
          - {thing: toilet, colour: white, at: [2.8, 8.3], turn: 90, size: [0.4, 0.68, 0.78]}
          - thing: sink
            colour: white
            at: [2.71, 7.2]
            turn: 90
            size: [0.6, 0.5, 0.88]
            on_top:
              - {thing: toothbrush, colour: blue, owner: Tom, offset: [-0.01, -0.18], size: [0.19, 0.02, 0.02]}
              - {thing: toothbrush, colour: green, owner: Priya, offset: [-0.15, 0.22], size: [0.19, 0.02, 0.02]}
              - {thing: toothpaste, offset: [-0.07, 0.1], size: [0.18, 0.04, 0.03]}
              - {thing: razor, owner: Tom, offset: [0.1, -0.03], size: [0.18, 0.05, 0.03]}
          - thing: medicine cabinet
            colour: white
            at: [2.54, 7.2]
            turn: 90
            raised: 1.25
            size: [0.5, 0.16, 0.6]
            contains:
              - {thing: painkiller, offset: [0.19, 0.01], raised: 0.011, size: [0.05, 0.05, 0.09]}
              - {thing: plaster, offset: [0.02, 0.01], raised: 0.011, size: [0.1, 0.06, 0.04]}
              - {thing: thermometer, offset: [-0.19, 0], turn: 90, raised: 0.011, size: [0.14, 0.02, 0.015]}
          - thing: towel rail
            at: [4.89, 8.5]
            turn: 270
            raised: 1.05
            size: [0.6, 0.1, 0.06]
            on_top:
              - {thing: bath towel, colour: grey, offset: [0.05, 0], size: [0.36, 0.1, 0.06]}
          - {thing: scales, at: [4.83, 6.2], turn: 270, size: [0.22, 0.22, 0.03]}

      - room: bathroom
        name: family bathroom
        rect: [5, 8.2, 3, 1.8]
        things:
          - thing: bathtub
            colour: white
            at: [5.41, 9.1]
            turn: 90
            size: [1.6, 0.7, 0.56]
            contains:
              - {thing: rubber duck, colour: yellow, offset: [0.38, -0.04], raised: 0.005, size: [0.08, 0.09, 0.08]}
              - {thing: bubble bath, offset: [0.69, -0.01], raised: 0.005, size: [0.06, 0.04, 0.17]}
          - thing: sink
            colour: white
            at: [6.6, 9.73]
            size: [0.55, 0.42, 0.88]
            on_top:
              - {thing: soap, offset: [-0.18, 0.13], size: [0.09, 0.06, 0.03]}
              - {thing: toothbrush, colour: pink, owner: Maya, offset: [0.04, 0.12], size: [0.19, 0.02, 0.02]}
              - {thing: hairbrush, owner: Maya, offset: [0.07, -0.02], size: [0.23, 0.07, 0.04]}
          - thing: toilet
            colour: white
            at: [7.5, 9.6]
            size: [0.4, 0.68, 0.78]
            on_top:
              - {thing: toilet paper, offset: [0.06, -0.04], size: [0.11, 0.11, 0.1]}

      - room: bedroom
        name: Maya's bedroom
        owner: Maya
        rect: [8, 0, 6, 3.5]
        things:
          - thing: bed
            colour: white
            owner: Maya
            at: [12.94, 0.9]
            turn: 270
            size: [1, 2, 0.5]
            on_top:
              - {thing: pillow, colour: purple, offset: [0.09, 0.76], size: [0.62, 0.42, 0.14]}
              - {thing: soft toy, colour: pink, owner: Maya, offset: [0.34, -0.03], size: [0.22, 0.17, 0.3]}
          - thing: nightstand
            colour: white
            at: [13.74, 1.8]
            turn: 270
            size: [0.45, 0.4, 0.55]
            on_top:
              - {thing: bedside lamp, colour: purple, state: on, offset: [-0.1, 0.04], size: [0.2, 0.2, 0.36]}
              - {thing: comic, owner: Maya, offset: [0.11, 0.02], size: [0.17, 0.26, 0.006]}
          - thing: desk
            colour: white
            at: [10.2, 0.36]
            turn: 180
            size: [1.2, 0.6, 0.72]
            on_top:
              - thing: pencil case
                colour: purple
                owner: Maya
                offset: [-0.29, -0.15]
                size: [0.22, 0.09, 0.05]
                contains:
                  - {thing: pencil, offset: [0.01, 0], raised: 0.004, size: [0.14, 0.012, 0.012]}
              - {thing: notebook, colour: yellow, owner: Maya, offset: [-0.19, 0.08], size: [0.15, 0.21, 0.015]}
              - {thing: globe, offset: [0.23, -0.02], size: [0.28, 0.28, 0.38]}
              - {thing: mug, colour: yellow, owner: Maya, offset: [-0.03, -0.2], size: [0.075, 0.075, 0.095]}
          - {thing: chair, colour: white, at: [10.2, 0.95], size: [0.45, 0.5, 0.88]}
          - thing: wardrobe
            colour: white
            at: [10.3, 3.14]
            size: [1.2, 0.6, 2]
            contains:
              - {thing: dress, colour: yellow, owner: Maya, offset: [-0.3, -0.07], raised: 0.011, size: [0.3, 0.24, 0.04]}
              - {thing: hoodie, colour: pink, owner: Maya, offset: [-0.25, -0.02], raised: 0.508, size: [0.33, 0.28, 0.07]}
              - {thing: t shirt, colour: green, owner: Maya, offset: [-0.17, 0.1], raised: 1.005, size: [0.28, 0.22, 0.02]}
          - thing: backpack
            colour: purple
            owner: Maya
            at: [8.9, 0.16]
            turn: 180
            size: [0.31, 0.2, 0.45]
            contains:
              - {thing: water bottle, colour: blue, offset: [0.05, -0.01], raised: 0.005, size: [0.07, 0.07, 0.23]}
              - {thing: apple, colour: red, offset: [-0.08, 0.03], raised: 0.005, size: [0.07, 0.07, 0.07]}
          - {thing: guitar, owner: Maya, at: [11.4, 3.38], size: [0.38, 0.12, 1.02]}

      - room: nursery
        rect: [8, 3.5, 6, 3]
        things:
          - thing: cot
            colour: white
            at: [13.59, 5]
            turn: 270
            size: [1.3, 0.7, 0.9]
            contains:
              - {thing: blanket, colour: yellow, offset: [0.21, -0.02], raised: 0.005, size: [0.42, 0.34, 0.1]}
              - {thing: teddy bear, colour: white, offset: [-0.2, 0.11], raised: 0.005, size: [0.22, 0.17, 0.3]}
          - thing: changing table
            colour: white
            at: [10, 6.14]
            size: [0.8, 0.6, 0.95]
            on_top:
              - {thing: nappy, offset: [0.14, -0.03], size: [0.22, 0.12, 0.04]}
              - {thing: wipes, offset: [-0.25, 0.19], size: [0.18, 0.1, 0.05]}
              - {thing: baby monitor, offset: [-0.17, -0.09], size: [0.08, 0.07, 0.12]}
              - {thing: night light, offset: [0.08, 0.16], size: [0.08, 0.08, 0.11]}
          - {thing: rocking chair, material: oak, at: [10.4, 3.98], turn: 180, size: [0.65, 0.85, 1]}
          - thing: dresser
            colour: white
            at: [11.2, 6.21]
            size: [0.9, 0.45, 0.85]
            contains:
              - {thing: babygrow, colour: white, offset: [0.13, -0.01], raised: 0.668, size: [0.3, 0.24, 0.04]}
              - {thing: bib, colour: blue, offset: [-0.23, 0.06], raised: 0.668, size: [0.3, 0.24, 0.04]}
            on_top:
              - {thing: baby bottle, offset: [0.37, 0], size: [0.06, 0.06, 0.17]}
              - {thing: rattle, offset: [0.19, -0.03], size: [0.13, 0.06, 0.06]}

      - room: guest room
        owner: Grandma
        rect: [8, 6.5, 6, 3.5]
        things:
          - thing: bed
            material: pine
            owner: Grandma
            at: [11.2, 8.94]
            size: [1.4, 2, 0.55]
            on_top:
              - {thing: pillow, colour: white, offset: [0.19, 0.76], size: [0.62, 0.42, 0.14]}
              - {thing: blanket, colour: pink, material: wool, offset: [0.44, -0.02], size: [0.42, 0.34, 0.1]}
              - {thing: yarn, colour: red, offset: [0.01, -0.4], size: [0.11, 0.11, 0.11]}
          - thing: nightstand
            material: pine
            at: [10.1, 9.74]
            size: [0.45, 0.4, 0.55]
            on_top:
              - {thing: bedside lamp, colour: cream, offset: [0.05, -0.01], size: [0.2, 0.2, 0.36]}
              - {thing: hearing aid, owner: Grandma, offset: [-0.12, -0.1], size: [0.02, 0.04, 0.01]}
              - {thing: glass, offset: [-0.15, 0.12], size: [0.075, 0.075, 0.12]}
          - thing: wardrobe
            material: pine
            at: [13.64, 9]
            turn: 270
            size: [1.2, 0.6, 2]
            contains:
              - {thing: cardigan, colour: blue, owner: Grandma, offset: [-0.24, -0.02], raised: 0.508, size: [0.3, 0.24, 0.04]}
              - {thing: dress, colour: green, owner: Grandma, offset: [-0.3, -0.07], raised: 0.011, size: [0.3, 0.24, 0.04]}
          - thing: armchair
            colour: red
            at: [8.8, 9.54]
            size: [0.8, 0.8, 0.5]
            on_top:
              - {thing: cushion, colour: cream, offset: [0.09, -0.03], size: [0.42, 0.42, 0.13]}
          - {thing: walking stick, owner: Grandma, at: [9.55, 9.92], size: [0.12, 0.04, 0.9]}
    doors:
      - {between: [landing, master bedroom], at: [5, 2], state: closed}
      - {between: [master bedroom, en suite], at: [3.5, 5.5]}
      - {between: [landing, en suite], at: [5, 7.4], state: closed}
      - {between: [landing, family bathroom], at: [6.6, 8.2]}
      - {between: [landing, Maya's bedroom], at: [8, 2]}
      - {between: [landing, nursery], at: [8, 5], state: closed}
      - {between: [landing, guest room], at: [8, 7.4]}
      - {between: [nursery, guest room], at: [12.4, 6.5], state: closed}
    openings:
      - {between: [master bedroom, walk-in closet], at: [1.5, 5.5], width: 1}

stairs:
  - {between: [garden corridor, entrance hall], name: lower main stairs, at: [5.5, 4.9], size: [0.9, 3, 2.8], turn: 0}
  - {between: [entrance hall, landing], name: upper main stairs, at: [5.5, 4.9], size: [0.9, 3, 2.8], turn: 0}
  - between: [foot of the back stairs, head of the back stairs]
    name: back stairs
    at: [13.5, 8.25]
    size: [0.9, 2.2, 2.8]
    turn: 0
