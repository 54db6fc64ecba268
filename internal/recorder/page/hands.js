// Reads WebXR's poses and buttons as the devices of a pose log.

/** @import {Device} from "./messages.js" */

/**
 * A hand in one frame.
 * @typedef {object} Hand
 * @property {XRInputSource} source
 * @property {Device} device
 * @property {boolean} measured whether the headset sees it, so that its pose is not inferred
 * @property {{matrices: Float32Array, radii: Float32Array}} [joints] of a bare hand
 */

/**
 * What the Hand Input module adds to a frame, and its published types lack.
 * @typedef {object} JointReading
 * @property {(joints: XRSpace[], base: XRSpace, matrices: Float32Array) => boolean} fillPoses
 * @property {(joints: XRSpace[], radii: Float32Array) => boolean} fillJointRadii
 */

// The metres between the thumb's and the forefinger's tips at which a pinch is 1 and 0.
// So heft's thresholds close a hand at 2 cm, and open it at 3 cm.
const pinched = 0.01;
const apart = 0.06;

// Places in the xr-standard mapping, and in the list of a hand's joints.
const triggerButton = 0;
const squeezeButton = 1;
const thumbTip = 4;
const indexTip = 9;

/** Rounds to a millionth, which is finer than any tracker and halves the log. @param {number} x */
export const round = (x) => Math.round(x * 1e6) / 1e6;

/** @param {DOMPointReadOnly} p */
const vector = (p) => [round(p.x), round(p.y), round(p.z)];

/**
 * @param {XRPose} pose
 * @returns {Device}
 */
function placeOf({ transform: { position, orientation } }) {
  return { position: vector(position), rotation: [...vector(orientation), round(orientation.w)] };
}

/** @param {XRPose} pose */
export function deviceOf(pose) {
  const device = placeOf(pose);
  if (pose.emulatedPosition) device.inferred = true;
  if (pose.linearVelocity) device.velocity = vector(pose.linearVelocity);
  if (pose.angularVelocity) device.spin = vector(pose.angularVelocity);
  return device;
}

/** Reports whether a pose's position is made of numbers. @param {XRPose} pose */
export function isFinitePose({ transform: { position } }) {
  return Number.isFinite(position.x + position.y + position.z);
}

export class HandReader {
  /** The sources whose primary action is under way. @type {WeakSet<XRInputSource>} */
  #selecting = new WeakSet();
  #joints = [0, 1].map(() => ({ matrices: new Float32Array(25 * 16), radii: new Float32Array(25) }));

  /** @param {XRSession} session */
  constructor(session) {
    session.addEventListener("selectstart", (event) => this.#selecting.add(event.inputSource));
    session.addEventListener("selectend", (event) => this.#selecting.delete(event.inputSource));
  }

  /**
   * Returns the left and the right hand. Of two sources for one hand, the first that is measured wins.
   * @param {XRFrame} frame
   * @param {XRReferenceSpace} space
   */
  read(frame, space) {
    /** @type {(Hand | undefined)[]} */
    const hands = [undefined, undefined];
    for (const source of frame.session.inputSources) {
      const side = ["left", "right"].indexOf(source.handedness);
      if (side >= 0 && !hands[side]?.measured) hands[side] = this.#readOne(frame, space, source, side) ?? hands[side];
    }
    return hands;
  }

  /**
   * @param {XRFrame} frame
   * @param {XRReferenceSpace} space
   * @param {XRInputSource} source
   * @param {number} side
   * @returns {Hand | undefined}
   */
  #readOne(frame, space, source, side) {
    const gripSpace = source.gripSpace ?? source.hand?.get("wrist");
    const pose = gripSpace && frame.getPose(gripSpace, space);
    if (!pose || !isFinitePose(pose)) return undefined;
    /** @type {Hand} */
    const hand = { source, device: deviceOf(pose), measured: !pose.emulatedPosition };
    const aim = frame.getPose(source.targetRaySpace, space);
    if (aim) hand.device.aim = placeOf(aim);

    if (source.hand) {
      const spaces = [...source.hand.values()];
      const joints = this.#joints[side];
      const whole = /** @type {XRFrame & JointReading} */ (frame);
      // Without its joints, nothing is known of the pinch. To call it open would throw what it holds.
      if (!whole.fillPoses(spaces, space, joints.matrices) || !whole.fillJointRadii(spaces, joints.radii)) return undefined;
      hand.joints = joints;
      hand.device.grip = pinchOf(joints.matrices);
    } else if (source.gamepad?.mapping === "xr-standard" && !source.profiles.includes("generic-hand")) {
      const { buttons } = source.gamepad;
      hand.device.trigger = round(buttons[triggerButton].value);
      hand.device.grip = round((buttons[squeezeButton] ?? buttons[triggerButton]).value);
    } else {
      // A hand whose joints are withheld, or an unknown controller: its one sure button is the primary action.
      hand.device.grip = this.#selecting.has(source) ? 1 : 0;
    }
    return hand;
  }
}

/** @param {Float32Array} matrices of the joints */
function pinchOf(matrices) {
  const along = (/** @type {number} */ axis) => matrices[16 * thumbTip + 12 + axis] - matrices[16 * indexTip + 12 + axis];
  const gap = Math.hypot(along(0), along(1), along(2));
  return round(Math.min(1, Math.max(0, (apart - gap) / (apart - pinched))));
}
