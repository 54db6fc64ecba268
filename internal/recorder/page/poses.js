// Arithmetic on poses. Results go into arrays that the caller keeps, since there are hundreds in a frame.

/** @import {Pose} from "./messages.js" */

/** @returns {Pose} */
export const identity = () => [0, 0, 0, 0, 0, 0, 1];

/**
 * Takes a pose from a parent's axes to those around it.
 * @param {Pose} out which may be either of the others
 * @param {Pose} parent
 * @param {Pose} child
 * @param {number} scale of the parent
 */
export function compose(out, parent, child, scale = 1) {
  const x = parent[3], y = parent[4], z = parent[5], w = parent[6];
  const px = child[0] * scale, py = child[1] * scale, pz = child[2] * scale;
  const a = child[3], b = child[4], c = child[5], d = child[6];
  // p + w·t + q × t, where t = 2·q × p
  const tx = 2 * (y * pz - z * py), ty = 2 * (z * px - x * pz), tz = 2 * (x * py - y * px);
  out[0] = parent[0] + px + w * tx + y * tz - z * ty;
  out[1] = parent[1] + py + w * ty + z * tx - x * tz;
  out[2] = parent[2] + pz + w * tz + x * ty - y * tx;
  out[3] = w * a + x * d + y * c - z * b;
  out[4] = w * b + y * d + z * a - x * c;
  out[5] = w * c + z * d + x * b - y * a;
  out[6] = w * d - x * a - y * b - z * c;
  return out;
}

const turn = identity();

/**
 * Carries a pose on at a steady velocity and spin.
 * @param {Pose} out
 * @param {Pose} pose
 * @param {number[]} motion the velocity and then the spin
 * @param {number} seconds
 */
export function advance(out, pose, motion, seconds) {
  const rate = Math.hypot(motion[3], motion[4], motion[5]);
  const half = (rate * seconds) / 2;
  for (let i = 0; i < 3; i++) turn[3 + i] = rate && (motion[3 + i] * Math.sin(half)) / rate;
  turn[6] = Math.cos(half);
  compose(out, turn, pose);
  for (let i = 0; i < 3; i++) out[i] = pose[i] + motion[i] * seconds;
  return out;
}

/**
 * Returns the pose midway between two points, with its Y along them.
 * @param {number[]} from
 * @param {number[]} to
 * @returns {{pose: Pose, length: number}}
 */
export function between(from, to) {
  const [x, y, z] = [0, 1, 2].map((i) => to[i] - from[i]);
  const length = Math.hypot(x, y, z);
  const sign = y < 0 ? -1 : 1; // either way along will do, and this one never needs half a turn
  const w = length + sign * y;
  const norm = Math.hypot(z, x, w) || 1;
  return { pose: [from[0] + x / 2, from[1] + y / 2, from[2] + z / 2, (sign * z) / norm, 0, (-sign * x) / norm, w / norm], length };
}
