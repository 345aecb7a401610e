"""What the console draws: buildings, the robot's way through them, and plans in motion."""
