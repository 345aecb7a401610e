# A one-bedroom flat, 10 m by 8 m. The format is described in docs/scene-format.md.
building: Canal flat
description: A one-bedroom flat with a study and a balcony. Small enough to take in at a glance.
suggestions:
  - Bring the blue mug to the coffee table
  - Put a mug in the dishwasher
  - Heat the soup in the microwave, then put it on the dining table
  - Take the book from the bedroom to the study, and turn off the bedside lamp
  - Put the milk and the cheese on the counter
  - What is in the refrigerator?
  - Put the sofa on the balcony
  - Find my keys
robot: {in: hall, at: [5, 4], turn: 180}

floors:
  - floor: Ground floor
    elevation: 0
    rooms:
      - room: hall
        rect: [3, 3.2, 7, 1.8]
        things:
          - thing: shoe rack
            material: pine
            at: [9.79, 4.1]
            turn: 270
            size: [0.75, 0.3, 0.5]
            contains:
              - {thing: trainers, colour: white, owner: Alex, offset: [0.18, 0], turn: 90, raised: 0.011, size: [0.21, 0.29, 0.11]}
              - {thing: boots, colour: brown, owner: Robin, offset: [-0.15, 0], raised: 0.011, size: [0.22, 0.26, 0.28]}
          - thing: console table
            material: oak
            at: [8.9, 4.79]
            size: [0.9, 0.3, 0.8]
            on_top:
              - {thing: letter, owner: Alex, offset: [0.17, -0.01], size: [0.22, 0.11, 0.01]}
              - {thing: wallet, colour: black, owner: Alex, offset: [-0.35, -0.08], size: [0.11, 0.09, 0.02]}
              - {thing: umbrella, colour: red, offset: [-0.25, 0.08], size: [0.3, 0.06, 0.06]}
          - {thing: coat stand, at: [9.2, 3.44], turn: 180, size: [0.35, 0.35, 1.75]}

      - room: living room
        outline: [[0, 0], [6, 0], [6, 3.2], [3, 3.2], [3, 5], [0, 5]]
        things:
          - {thing: rug, colour: cream, at: [4.3, 1.75], size: [2.2, 1.4, 0.01]}
          - thing: sofa
            colour: green
            at: [4.3, 0.48]
            turn: 180
            size: [2, 0.85, 0.5]
            on_top:
              - {thing: cushion, colour: yellow, offset: [0.4, -0.03], size: [0.42, 0.42, 0.13]}
              - {thing: blanket, colour: grey, material: wool, offset: [-0.29, 0.11], size: [0.42, 0.34, 0.1]}
              - {thing: remote control, colour: black, offset: [-0.05, -0.3], size: [0.18, 0.05, 0.025]}
          - thing: coffee table
            material: oak
            at: [4.3, 1.7]
            size: [1, 0.5, 0.42]
            on_top:
              - {thing: magazine, offset: [0.19, -0.01], size: [0.21, 0.28, 0.006]}
              - {thing: candle, colour: white, offset: [-0.17, 0.09], size: [0.07, 0.07, 0.12]}
              - {thing: glass, offset: [0.41, -0.01], size: [0.075, 0.075, 0.12]}
          - thing: tv stand
            material: oak
            at: [4.5, 2.93]
            size: [1.4, 0.42, 0.5]
            contains:
              - {thing: board game, offset: [0.27, -0.01], raised: 0.011, size: [0.3, 0.26, 0.06]}
            on_top:
              - {thing: television, colour: black, offset: [0, 0.09], size: [1.1, 0.18, 0.68]}
          - {thing: floor lamp, colour: black, at: [5.65, 0.24], turn: 180, size: [0.36, 0.36, 1.6]}
          - thing: bookcase
            material: oak
            at: [0.21, 0.7]
            turn: 90
            size: [0.85, 0.3, 1.85]
            contains:
              - {thing: novel, colour: red, offset: [0.3, 0], raised: 0.93, size: [0.15, 0.22, 0.03]}
              - {thing: cookbook, offset: [0.15, 0], raised: 1.391, size: [0.2, 0.26, 0.03]}
              - {thing: photo, offset: [0.07, -0.04], raised: 0.011, size: [0.16, 0.06, 0.2]}
              - {thing: vase, colour: blue, offset: [0, -0.02], raised: 0.471, size: [0.14, 0.14, 0.28]}
          - thing: dining table
            material: oak
            at: [1, 3.7]
            turn: 90
            size: [1.1, 0.75, 0.75]
            on_top:
              - thing: fruit bowl
                material: wood
                offset: [-0.33, 0.17]
                size: [0.3, 0.3, 0.1]
                contains:
                  - {thing: apple, colour: red, offset: [-0.04, 0.04], raised: 0.005, size: [0.07, 0.07, 0.07]}
                  - {thing: apple, colour: green, offset: [0.05, -0.04], raised: 0.005, size: [0.07, 0.07, 0.07]}
                  - {thing: orange, offset: [0.05, 0.05], turn: 90, raised: 0.005, size: [0.07, 0.07, 0.07]}
              - {thing: newspaper, offset: [0.2, -0.03], size: [0.29, 0.36, 0.01]}
          - {thing: chair, material: oak, at: [1.66, 3.7], turn: 270, size: [0.45, 0.5, 0.88]}
          - {thing: chair, material: oak, at: [0.35, 3.7], turn: 90, size: [0.45, 0.5, 0.88]}
          - {thing: plant, at: [1.8, 0.26], turn: 180, size: [0.4, 0.4, 1.1]}

      - room: kitchen
        rect: [0, 5, 4.4, 3]
        things:
          - thing: refrigerator
            colour: white
            at: [0.45, 7.61]
            size: [0.6, 0.66, 1.8]
            contains:
              - {thing: milk, offset: [0.11, -0.24], raised: 0.905, size: [0.07, 0.07, 0.22]}
              - {thing: cheese, offset: [0.2, -0.01], raised: 0.905, size: [0.12, 0.08, 0.04]}
              - {thing: soup, offset: [-0.11, -0.24], raised: 0.905, size: [0.07, 0.07, 0.12]}
              - {thing: egg, offset: [0.06, 0.18], raised: 0.011, size: [0.045, 0.045, 0.055]}
              - {thing: egg, offset: [-0.15, 0.04], raised: 0.011, size: [0.045, 0.045, 0.055]}
              - {thing: tomato, offset: [-0.11, -0.24], raised: 0.458, size: [0.065, 0.065, 0.065]}
              - {thing: butter, offset: [-0.08, 0.12], raised: 0.458, size: [0.11, 0.07, 0.04]}
              - {thing: orange juice, offset: [-0.08, 0.07], raised: 1.353, size: [0.09, 0.07, 0.2]}
          - thing: counter
            material: oak
            at: [1.55, 7.64]
            size: [1.5, 0.6, 0.9]
            on_top:
              - {thing: microwave, colour: white, offset: [0.25, 0.08], size: [0.5, 0.38, 0.3]}
              - {thing: kettle, colour: red, offset: [-0.24, 0.09], size: [0.21, 0.16, 0.24]}
              - {thing: mug, colour: blue, owner: Alex, offset: [-0.54, 0.02], size: [0.075, 0.075, 0.095]}
              - {thing: bread, offset: [-0.53, 0.18], size: [0.25, 0.12, 0.12]}
          - thing: sink
            material: steel
            at: [2.65, 7.64]
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: mug, colour: white, owner: Robin, offset: [-0.09, 0.11], raised: 0.005, size: [0.075, 0.075, 0.095]}
              - {thing: sponge, colour: yellow, offset: [0.11, -0.04], raised: 0.005, size: [0.11, 0.07, 0.04]}
          - thing: dishwasher
            colour: white
            at: [3.3, 7.64]
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: plate, colour: white, offset: [0.07, -0.02], raised: 0.455, size: [0.25, 0.25, 0.025]}
          - thing: oven
            colour: silver
            at: [3.95, 7.64]
            size: [0.6, 0.6, 0.9]
            on_top:
              - {thing: frying pan, colour: black, offset: [0.07, -0.02], size: [0.27, 0.27, 0.06]}
          - thing: kitchen cabinet
            colour: white
            at: [0.36, 5.9]
            turn: 90
            size: [0.6, 0.6, 0.9]
            contains:
              - {thing: plate, colour: white, offset: [0.07, -0.02], raised: 0.455, size: [0.25, 0.25, 0.025]}
              - {thing: bowl, colour: white, offset: [0, -0.08], raised: 0.011, size: [0.16, 0.16, 0.07]}
              - {thing: pasta, offset: [-0.18, 0.2], raised: 0.455, size: [0.12, 0.06, 0.24]}
              - {thing: coffee, offset: [0.21, -0.01], raised: 0.011, size: [0.09, 0.09, 0.16]}
              - {thing: tea, offset: [-0.08, 0.11], raised: 0.011, size: [0.13, 0.08, 0.08]}
            on_top:
              - {thing: toaster, colour: red, offset: [0.07, -0.03], size: [0.28, 0.17, 0.19]}
              - {thing: knife, material: steel, offset: [-0.01, -0.21], size: [0.23, 0.025, 0.015]}
          - {thing: bin, colour: silver, at: [4.19, 6.2], turn: 270, size: [0.3, 0.3, 0.48]}

      - room: bathroom
        rect: [4.4, 5, 2.4, 3]
        things:
          - thing: bathtub
            colour: white
            at: [5.6, 7.57]
            size: [1.7, 0.75, 0.56]
            contains:
              - {thing: shampoo, offset: [0.74, -0.01], raised: 0.005, size: [0.07, 0.045, 0.2]}
              - {thing: sponge, colour: pink, offset: [0.4, -0.05], raised: 0.005, size: [0.11, 0.07, 0.04]}
          - thing: toilet
            colour: white
            at: [4.8, 6.5]
            turn: 90
            size: [0.4, 0.68, 0.78]
            on_top:
              - {thing: toilet paper, offset: [0.06, -0.04], size: [0.11, 0.11, 0.1]}
          - thing: sink
            colour: white
            at: [6.53, 6.7]
            turn: 270
            size: [0.55, 0.42, 0.88]
            on_top:
              - {thing: soap, offset: [-0.18, 0.13], size: [0.09, 0.06, 0.03]}
              - {thing: toothbrush, colour: blue, owner: Alex, offset: [0.04, 0.12], size: [0.19, 0.02, 0.02]}
              - {thing: toothbrush, colour: green, owner: Robin, offset: [0.1, -0.13], size: [0.19, 0.02, 0.02]}
              - {thing: toothpaste, offset: [0.09, -0.03], size: [0.18, 0.04, 0.03]}
          - thing: washing machine
            colour: white
            at: [6.44, 5.7]
            turn: 270
            size: [0.6, 0.6, 0.85]
            on_top:
              - {thing: detergent, offset: [-0.16, 0.23], size: [0.16, 0.1, 0.26]}
              - {thing: towel, colour: grey, offset: [0.05, -0.02], size: [0.36, 0.26, 0.06]}

      - room: study
        owner: Robin
        rect: [6.8, 5, 3.2, 3]
        things:
          - thing: desk
            colour: white
            at: [8.4, 7.6]
            size: [1.35, 0.68, 0.74]
            on_top:
              - {thing: laptop, colour: silver, owner: Robin, offset: [0.25, -0.03], size: [0.33, 0.23, 0.02]}
              - {thing: desk lamp, colour: black, offset: [-0.21, 0.11], size: [0.18, 0.18, 0.45]}
              - {thing: notebook, colour: green, owner: Robin, offset: [-0.51, 0.18], size: [0.15, 0.21, 0.015]}
              - {thing: pen, colour: black, offset: [-0.3, -0.11], size: [0.14, 0.012, 0.012]}
              - {thing: mug, colour: yellow, owner: Robin, offset: [0.14, 0.19], size: [0.075, 0.075, 0.095]}
          - {thing: office chair, colour: grey, at: [8.4, 6.9], turn: 180, size: [0.6, 0.6, 1]}
          - thing: shelf
            colour: white
            at: [9.77, 6]
            turn: 270
            size: [0.9, 0.35, 1.5]
            contains:
              - {thing: folder, colour: blue, offset: [0, 0], raised: 0.011, size: [0.25, 0.32, 0.04]}
              - {thing: dictionary, offset: [0.31, 0.01], raised: 1.004, size: [0.19, 0.26, 0.05]}
              - thing: box
                colour: brown
                offset: [0.13, 0]
                raised: 0.507
                size: [0.34, 0.26, 0.2]
                contains:
                  - {thing: cable, offset: [0.04, -0.01], raised: 0.005, size: [0.12, 0.12, 0.02]}
                  - {thing: battery, offset: [-0.11, 0.08], raised: 0.005, size: [0.05, 0.015, 0.015]}
          - {thing: bin, colour: grey, at: [7.2, 7.79], size: [0.3, 0.3, 0.48]}

      - room: bedroom
        rect: [6, 0, 4, 3.2]
        things:
          - thing: bed
            material: oak
            at: [8.94, 1.5]
            turn: 270
            size: [1.5, 2, 0.55]
            on_top:
              - {thing: pillow, colour: white, offset: [-0.34, 0.76], size: [0.62, 0.42, 0.14]}
              - {thing: pillow, colour: white, offset: [0.34, 0.76], size: [0.62, 0.42, 0.14]}
              - {thing: jumper, colour: red, owner: Alex, offset: [-0.04, -0.3], size: [0.33, 0.28, 0.06]}
          - thing: nightstand
            material: oak
            at: [9.74, 0.4]
            turn: 270
            size: [0.45, 0.4, 0.55]
            contains:
              - {thing: reading glasses, owner: Robin, offset: [0.06, -0.02], raised: 0.368, size: [0.14, 0.05, 0.04]}
            on_top:
              - {thing: bedside lamp, colour: white, state: on, offset: [-0.09, 0.05], size: [0.2, 0.2, 0.36]}
              - {thing: book, colour: blue, owner: Alex, offset: [0.13, -0.05], size: [0.15, 0.22, 0.03]}
          - thing: nightstand
            material: oak
            at: [9.74, 2.6]
            turn: 270
            size: [0.45, 0.4, 0.55]
            on_top:
              - {thing: alarm clock, offset: [-0.13, 0.12], size: [0.12, 0.07, 0.09]}
              - {thing: mobile phone, colour: black, owner: Alex, offset: [0.07, -0.02], size: [0.15, 0.07, 0.009]}
          - thing: wardrobe
            colour: white
            at: [6.36, 0.9]
            turn: 90
            size: [1.2, 0.6, 2]
            contains:
              - {thing: shirt, colour: white, owner: Alex, offset: [-0.3, -0.07], raised: 0.011, size: [0.3, 0.24, 0.04]}
              - {thing: jeans, colour: blue, owner: Robin, offset: [-0.25, -0.02], raised: 0.508, size: [0.34, 0.26, 0.04]}
              - {thing: dress, colour: green, owner: Robin, offset: [-0.18, 0.09], raised: 1.005, size: [0.3, 0.24, 0.04]}
          - thing: laundry basket
            material: wicker
            at: [6.24, 1.9]
            turn: 90
            size: [0.46, 0.36, 0.55]
            contains:
              - {thing: t shirt, colour: grey, owner: Alex, offset: [-0.06, 0.03], raised: 0.005, size: [0.28, 0.22, 0.02]}
              - {thing: socks, colour: black, offset: [0.16, -0.03], turn: 90, raised: 0.005, size: [0.18, 0.09, 0.04]}

      - room: balcony
        rect: [-1.8, 0.6, 1.8, 3]
        things:
          - thing: table
            material: steel
            at: [-1.44, 3]
            turn: 90
            size: [0.6, 0.6, 0.7]
            on_top:
              - {thing: watering can, colour: green, offset: [0.06, -0.03], size: [0.34, 0.15, 0.26]}
              - {thing: basil, offset: [-0.01, -0.21], size: [0.045, 0.045, 0.1]}
          - {thing: chair, material: steel, at: [-1.49, 2.3], turn: 90, size: [0.45, 0.5, 0.88]}
          - {thing: plant, at: [-1.3, 0.86], turn: 180, size: [0.4, 0.4, 0.8]}
    doors:
      - {between: [hall, kitchen], at: [3.7, 5]}
      - {between: [hall, bathroom], at: [5.4, 5], state: closed}
      - {between: [hall, study], at: [7.6, 5]}
      - {between: [hall, bedroom], at: [7.2, 3.2], state: closed}
      - {between: [living room, balcony], at: [0, 1.9], state: closed}
    openings:
      - {between: [hall, living room], at: [3, 4.1], width: 1.2}
      - {between: [living room, kitchen], at: [2.1, 5], width: 1.4}
