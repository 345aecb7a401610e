# Franka Emika Panda, with the URDF that PyBullet ships.
name: Panda
urdf: franka_panda/panda.urdf
joints: [panda_joint1, panda_joint2, panda_joint3, panda_joint4, panda_joint5, panda_joint6, panda_joint7]
home: [0, -0.45, 0, -2.1, 0, 1.65, 0.785]
reach: 0.95
speed: 1.4
force_limit: 40
gripper:
  link: panda_hand
  grasp_point: 0.103
  fingertip: 0.01
  depth: 0.031
  joints: [panda_finger_joint1, panda_finger_joint2]
  pads: [panda_leftfinger, panda_rightfinger]
  open: 0.04
  closed: 0
  span: 0.08
  effort: 25
