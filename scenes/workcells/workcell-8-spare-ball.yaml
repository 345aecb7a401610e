# After task 8 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 8: the spare ball"
description: If someone drops the nearer ball into the vase, the robot must notice and take the spare.
suggestions:
  - Pick up a ball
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
          - {thing: tennis ball, id: ball_1, at: [-0.05, 0.08], size: [0.066, 0.066, 0.066]}
          - {thing: tennis ball, id: ball_2, at: [0.25, 0.14], size: [0.066, 0.066, 0.066]}
          - {thing: vase, id: vase, at: [-0.28, 0.2], size: [0.088, 0.088, 0.2]}
