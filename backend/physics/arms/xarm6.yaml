# UFACTORY xArm6 and its parallel gripper, with the URDF that PyBullet ships.
name: xArm6
urdf: xarm/xarm6_with_gripper.urdf
joints: [joint1, joint2, joint3, joint4, joint5, joint6]
home: [0, -0.35, -1.15, 0, 1.5, 0]
reach: 0.85
speed: 1.4
force_limit: 50
gripper:
  link: xarm_gripper_base_link
  grasp_point: 0.161
  fingertip: 0.011
  depth: 0.045
  joints: [drive_joint, left_finger_joint, left_inner_knuckle_joint,
           right_outer_knuckle_joint, right_finger_joint, right_inner_knuckle_joint]
  pads: [left_finger, right_finger]
  open: 0
  closed: 0.85
  span: 0.085
  effort: 0.3
