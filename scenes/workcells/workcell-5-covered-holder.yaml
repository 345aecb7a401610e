# After task 5 of Embodied Tree of Thoughts (arXiv 2512.08188).
building: "Workcell 5: the covered holder"
description: One holder is too low for the pen, and an apple covers the other.
suggestions:
  - Put the pen in a holder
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
          - {thing: pen, id: pen, at: [-0.22, 0.08], turn: 70, size: [0.15, 0.012, 0.012]}
          - thing: pen holder
            id: low_holder
            colour: white
            at: [0.02, 0.16]
            size: [0.07, 0.07, 0.03]
            body: {mass: 0.05}
          - thing: pen holder
            id: tall_holder
            colour: black
            at: [0.24, 0.1]
            size: [0.062, 0.062, 0.1]
            body: {mass: 0.25}
            on_top:
              - {thing: apple, id: apple, at: [0.24, 0.1, 0.871], size: [0.068, 0.068, 0.068], body: {rolling: 0.002}}
