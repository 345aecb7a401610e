# After task 3 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 3: the wide holder"
description: The holder is wider than the gripper, so a grasp from the side slips.
suggestions:
  - Pick up the holder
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
          - thing: pen holder
            id: holder
            size: [0.092, 0.092, 0.07]
            body: {mass: 0.12, friction: 0.3}
            at: [0.08, 0.2]
