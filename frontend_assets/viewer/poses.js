// Where each actor is at a time. A key is [time, position, rotation, frame], as in messages/timeline.py.

import { Quaternion, Vector3 } from "../vendor/three/three.module.js";

export const placed = (position = [0, 0, 0], rotation = [0, 0, 0, 1]) => ({
  position: new Vector3(...position),
  rotation: new Quaternion(...rotation),
  ground: position[2], // the height of the outermost frame: what a robot carries upstairs is on the robot's floor
});

export function within(frame, pose) {
  return {
    position: pose.position.clone().applyQuaternion(frame.rotation).add(frame.position),
    rotation: frame.rotation.clone().multiply(pose.rotation),
    ground: frame.ground,
  };
}

function lastKeyBy(keys, time) {
  let [low, high] = [0, keys.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (keys[middle][0] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

// A function from an actor's id to its pose in the world.
export function posesAt(actors, time) {
  const known = new Map();

  function inWorld([, position, rotation, frame]) {
    const pose = placed(position, rotation);
    return frame ? within(poseOf(frame), pose) : pose;
  }

  function blended(keys) {
    const index = lastKeyBy(keys, time);
    const [from, to] = [keys[index], keys[index + 1]];
    const pose = inWorld(from);
    if (to && time > from[0]) {
      const [next, share] = [inWorld(to), (time - from[0]) / (to[0] - from[0])];
      pose.position.lerp(next.position, share);
      pose.rotation.slerp(next.rotation, share);
      pose.ground += (next.ground - pose.ground) * share;
    }
    return pose;
  }

  function poseOf(id) {
    if (!known.has(id)) known.set(id, blended(actors.get(id).keys));
    return known.get(id);
  }

  return poseOf;
}
