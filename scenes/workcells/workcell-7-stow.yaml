# After task 7 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 7: stowing two things"
description: The ball lies in the drawer's way, and the apple is too tall for the drawer.
suggestions:
  - Put the apple in the drawer or the holder, put the ball in the drawer, and close the drawer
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
          - {thing: drawer, id: drawer, at: [0, 0.44], size: [0.32, 0.3, 0.084]}
          - {thing: golf ball, id: ball, at: [0.1, 0.19], size: [0.043, 0.043, 0.043]}
          - {thing: apple, id: apple, at: [-0.3, 0.02], size: [0.068, 0.068, 0.068], body: {rolling: 0.002}}
          - thing: pen holder
            id: holder
            size: [0.092, 0.092, 0.07]
            body: {mass: 0.12, friction: 0.3}
            at: [0.38, 0.0]
