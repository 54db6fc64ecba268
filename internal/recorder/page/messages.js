// What the page and heft say to each other. The other side is in messages.go and updates.go.

export const protocolVersion = 1;

/**
 * A position and then a rotation, x, y, z, w.
 * @typedef {number[]} Pose
 *
 * A device and a frame, as in a pose log.
 * @typedef {{position: number[], rotation: number[], inferred?: boolean, velocity?: number[], spin?: number[], aim?: Device, grip?: number, trigger?: number}} Device
 * @typedef {"recenter" | "focus_lost" | "focus_gained"} FrameEvent
 * @typedef {{t: number, event?: FrameEvent, head?: Device, left?: Device, right?: Device}} Frame
 *
 * @typedef {{mesh: number, pose: Pose, size: number[], stretch: number}} Part
 * @typedef {{id: number, kind: "static" | "sensor" | "moving", tint: number, parts: Part[], tips?: number[][]}} Look
 * @typedef {{id: number, pose: Pose, hand: number, scale: number, motion?: number[], lead?: number, glows?: boolean, nocking?: number[]}} Placement
 * @typedef {{t: number, floor: boolean, rays: number[], looks?: Look[], bodies?: Placement[], gone?: number[]}} Scene
 * @typedef {{title: string, warning: string, throws?: {speed: string, manner: string, distance: string}[], mark?: number[]}} Board
 * @typedef {{t: number, hand: number, strength: number, seconds: number}} Cue
 *
 * @typedef {{type: "welcome", saved: number, key?: string, frameRate: number}} Welcome
 * @typedef {{type: "pair" | "bye", text: string}} Refusal
 * @typedef {{type: "mesh", id: number, marking: number, vertices: string, indices: string}} Mesh
 * @typedef {{type: "update", saved: number, scene?: Scene, board?: Board, cues?: Cue[]}} Update
 * @typedef {Welcome | Refusal | Mesh | Update} Message
 */
