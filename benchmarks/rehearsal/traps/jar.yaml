# Once the coaster covers the jar, nothing more goes in.
suggestions:
  - Put the coaster on the jar, and put the egg in the jar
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
          - {thing: coaster, id: coaster, at: [-0.24, 0.1], size: [0.1, 0.06, 0.025], body: {shape: block}}
          - {thing: egg, id: egg, at: [0.26, 0.06], size: [0.042, 0.042, 0.042], body: {shape: ball}}
          - thing: jar
            id: jar
            at: [0, 0.2]
            size: [0.075, 0.075, 0.09]
            affords: [unimanual, containment, support]
            body: {shape: cup, mass: 0.3}
