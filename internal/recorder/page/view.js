// What the person sees: the scene as heft last told it, brought up to the present frame.

import { BoardPainter } from "./board.js";
import { advance, between, compose, identity } from "./poses.js";
import { Renderer } from "./renderer.js";
import { finishes } from "./shaders.js";

/** @import {Device, Look, Mesh, Part, Placement, Pose, Scene, Update} from "./messages.js" */
/** @import {Hand} from "./hands.js" */

// The meshes that heft sends first.
const ball = 0;
const box = 1;

/** @param {number} hex */
const colour = (hex, alpha = 1) => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255, alpha];

const tints = [0xe8785e, 0xe9b658, 0x62bd9a, 0x5f9fe0, 0xae8be0, 0xe085ad, 0x9cc565, 0x58bfd0].map((hex) => colour(hex));
const kindColours = { static: colour(0x8c96a4), sensor: colour(0x5fdd9d, 0.15), moving: undefined };
const handColours = [colour(0x4cc9f0), colour(0xff8f5a)];
const closedColour = colour(0xffd24d);
const inferredColour = colour(0xff6470, 0.4);
const stringColour = colour(0xf2f5fa);
const rayColours = { idle: colour(0xf2f5fa, 0.3), found: colour(0x5fdd9d, 0.8) };

const metacarpals = [1, 5, 10, 15, 20];
const yAlongZ = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/** A handle along the grip's Z, with a head at the thumb's end. @type {Part[]} */
const controller = [
  { mesh: ball, pose: [0, 0, 0.01, ...yAlongZ], size: [0.016, 0.016, 0.016], stretch: 0.04 },
  { mesh: ball, pose: [0, 0, -0.055, ...yAlongZ], size: [0.028, 0.013, 0.032], stretch: 0 },
];

/** @param {Device} device */
const poseOf = (device) => [...device.position, ...device.rotation];

export class View {
  /** @type {Map<number, {look: Look, placement: Placement, time: number}>} */
  #bodies = new Map();
  #rays = [0, 0];
  /** Where each hand was last seen. */
  #handPoses = [identity(), identity()];
  #pose = identity();
  #partPose = identity();
  #board = new BoardPainter();
  #renderer;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.#renderer = new Renderer(gl);
  }

  /** @param {string} text a problem to show on the board, or "" */
  warn(text) {
    this.#board.trouble = text;
  }

  /** @param {Mesh | Update} message */
  receive(message) {
    if (message.type === "mesh") {
      if (message.id === 0) {
        this.#bodies.clear();
        this.#renderer.dropMeshes();
      }
      this.#renderer.addMesh(message);
      return;
    }
    if (message.board) {
      this.#board.content = message.board;
      this.#renderer.mark = message.board.mark;
    }
    if (message.scene) this.#update(message.scene);
  }

  /** @param {Scene} scene */
  #update(scene) {
    this.#renderer.hasFloor = scene.floor;
    this.#rays = scene.rays;
    for (const id of scene.gone ?? []) this.#bodies.delete(id);
    const looks = new Map(scene.looks?.map((look) => [look.id, look]));
    for (const placement of scene.bodies ?? []) {
      const look = looks.get(placement.id) ?? this.#bodies.get(placement.id)?.look;
      if (look) this.#bodies.set(placement.id, { look, placement, time: scene.t });
    }
  }

  /**
   * @param {XRWebGLLayer} layer
   * @param {XRViewerPose} viewer
   * @param {(Hand | undefined)[]} hands
   * @param {number} now the frame's time
   */
  draw(layer, viewer, hands, now) {
    hands.forEach((hand, side) => hand && this.#addHand(hand, side));
    for (const { look, placement, time } of this.#bodies.values()) {
      const pose = this.#presentPose(placement, now - time);
      const finish = placement.glows ? finishes.glowing : look.kind === "static" ? finishes.scenery : finishes.plain;
      this.#addParts(look.parts, pose, placement.scale, kindColours[look.kind] ?? tints[look.tint % tints.length], finish);
      for (const tip of look.tips ?? []) this.#addLine(pose, placement.scale, tip, placement.nocking ?? [0, 0, 0], stringColour);
    }
    const repainted = this.#board.repaint();
    if (repainted) this.#renderer.setBoard(repainted);
    this.#renderer.draw(layer, viewer);
  }

  /**
   * heft's picture is a few frames old. What a hand holds goes with that hand's newest pose, and all else is carried on.
   * @param {Placement} placement
   * @param {number} age in seconds
   */
  #presentPose({ pose, hand, motion, lead = 0 }, age) {
    if (hand >= 0) return compose(this.#pose, this.#handPoses[hand], pose);
    return motion ? advance(this.#pose, pose, motion, Math.max(0, Math.min(age, lead))) : pose;
  }

  /**
   * @param {Hand} hand
   * @param {number} side
   */
  #addHand({ device, measured, joints }, side) {
    const closes = 0.8;
    const closed = (device.grip ?? 0) >= closes;
    const paint = !measured ? inferredColour : closed ? closedColour : handColours[side];
    this.#handPoses[side] = poseOf(device);
    if (joints) {
      this.#addBones(joints, paint);
    } else {
      this.#addParts(controller, this.#handPoses[side], 1, paint);
    }
    if (!closed && device.aim) {
      const idle = 0.25; // m
      const found = this.#rays[side];
      this.#addLine(poseOf(device.aim), 1, [0, 0, -0.03], [0, 0, -(found || idle)], found ? rayColours.found : rayColours.idle);
    }
  }

  /**
   * Draws a capsule from each joint to the one before it. Each finger starts at the wrist.
   * @param {NonNullable<Hand["joints"]>} joints
   * @param {number[]} paint
   */
  #addBones({ matrices, radii }, paint) {
    const placeOf = (/** @type {number} */ joint) => [12, 13, 14].map((i) => matrices[16 * joint + i]);
    for (let joint = 1; joint < radii.length; joint++) {
      const { pose, length } = between(placeOf(metacarpals.includes(joint) ? 0 : joint - 1), placeOf(joint));
      const radius = 0.8 * Math.min(radii[joint], 0.014);
      this.#renderer.add(ball, pose, [radius, radius, radius], length / 2, 1, paint, finishes.plain);
    }
  }

  /**
   * @param {Part[]} parts
   * @param {Pose} pose
   * @param {number} scale
   * @param {number[]} paint
   */
  #addParts(parts, pose, scale, paint, finish = finishes.plain) {
    for (const part of parts) {
      this.#renderer.add(part.mesh, compose(this.#partPose, pose, part.pose, scale), part.size, part.stretch, scale, paint, finish);
    }
  }

  /**
   * @param {Pose} axes that the ends are in
   * @param {number} scale
   * @param {number[]} from
   * @param {number[]} to
   * @param {number[]} paint
   */
  #addLine(axes, scale, from, to, paint) {
    const radius = 0.0012;
    const { pose, length } = between(from, to);
    this.#addParts([{ mesh: box, pose, size: [radius, length / 2, radius], stretch: 0 }], axes, scale, paint);
  }
}
