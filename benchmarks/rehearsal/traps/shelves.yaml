# The lemon lies under a shelf, behind a can.
suggestions:
  - Put the lemon on the chopping board
robot: {in: kitchen, hands: [gripper]}
rooms:
  - room: kitchen
    rect: [-1.5, -1.5, 3, 3]
    things:
      - thing: counter
        at: [0, 0.1]
        size: [1.4, 1.1, 0.9]
        affords: [support]
        body: {shape: block}
        on_top:
          - {thing: arm mount, at: [0, -0.33], turn: 180, size: [0.2, 0.2, 0.01], body: {arm: panda}}
          - thing: shelf
            id: shelf
            at: [0, 0.42]
            size: [0.36, 0.24, 0.4]
            affords: [containment, support]
            body: {shape: shelves}
            contains:
              - {thing: can, id: can, offset: [0, -0.08], raised: 0.01, size: [0.055, 0.055, 0.11], body: {mass: 0.2}}
              - {thing: lemon, id: lemon, offset: [0, 0], raised: 0.01, size: [0.055, 0.055, 0.055]}
          - {thing: chopping board, id: board, at: [0.38, 0.02], size: [0.2, 0.16, 0.02], affords: [support]}
