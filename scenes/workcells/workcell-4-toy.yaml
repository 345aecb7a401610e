# After task 4 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 4: the toy in the drawer"
description: A toy stands in the open drawer, and is too tall for it.
suggestions:
  - Close the drawer
robot: {in: workshop, at: [0, -0.8], turn: 90, hands: [gripper]}
rooms:
  - room: workshop
    rect: [-1.5, -1.5, 3, 3]
    things:
      - thing: workbench
        id: workbench
        at: [0.15, 0.08]
        size: [1.2, 1.1, 0.75]
        on_top:
          - {thing: arm mount, at: [0, -0.35], turn: 180, size: [0.2, 0.2, 0.01], body: {arm: panda}}
          - thing: drawer
            id: drawer
            at: [0, 0.42]
            size: [0.32, 0.28, 0.11]
            state: open
            contains:
              - {thing: toy, id: toy, at: [0.03, 0.19], raised: 0.018, size: [0.05, 0.05, 0.12], body: {mass: 0.08}}
