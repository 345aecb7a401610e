# After task 1 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 1: the microwave door"
description: A tennis ball lies where the microwave's door swings.
suggestions:
  - Open the microwave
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
          - {thing: microwave, id: microwave, at: [-0.12, 0.42], size: [0.36, 0.28, 0.24]}
          - {thing: tennis ball, id: ball, at: [-0.24, 0.08], body: {rolling: 0.0002}, size: [0.066, 0.066, 0.066]}
