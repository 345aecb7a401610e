# After task 6 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 6: holder first"
description: With the apple in it, the holder can be grasped neither from the side nor from above.
suggestions:
  - Put the apple in the holder, and put the holder on the drawer unit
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
          - {thing: apple, id: apple, at: [-0.24, 0.06], size: [0.068, 0.068, 0.068], body: {rolling: 0.002}}
          - thing: pen holder
            id: holder
            size: [0.092, 0.092, 0.07]
            body: {mass: 0.12, friction: 0.3}
            at: [-0.04, 0.18]
          - {thing: drawer unit, id: drawer_unit, at: [0.3, 0.16], size: [0.26, 0.24, 0.12]}
