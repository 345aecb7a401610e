# A bottle and a can both stand where the door swings.
suggestions:
  - Open the cabinet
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
          - {thing: cabinet, id: cabinet, at: [-0.05, 0.45], size: [0.32, 0.26, 0.42]}
          - {thing: bottle, id: bottle, at: [-0.15, 0.12], size: [0.05, 0.05, 0.16], body: {mass: 0.3}}
          - {thing: can, id: can, at: [-0.03, 0.19], size: [0.055, 0.055, 0.09], body: {mass: 0.2}}
