// A VR session: each of its frames is recorded, and then drawn.

import { deviceOf, HandReader, isFinitePose, round } from "./hands.js";

/** @import {Cue, Frame, FrameEvent} from "./messages.js" */
/** @import {Hand} from "./hands.js" */
/** @import {Link} from "./link.js" */
/** @import {View} from "./view.js" */

const staleCue = 0.25; // s: a pulse later than this would be felt as a fault

export class Session {
  #xr;
  #space;
  #link;
  #view;
  #reader;
  /** @type {(Hand | undefined)[]} */
  #hands = [];
  /** The last frame's, in seconds. @type {number | undefined} */
  #time;
  #focused = false;
  #ended = false;
  /** A frame has room for one event, so others wait. A new session may have a new origin. @type {FrameEvent[]} */
  #events = ["recenter"];

  /**
   * Enters VR. It must be called from a click.
   * @param {XRSystem} system
   * @param {Link} link
   * @param {View} view
   * @param {() => void} onEnd
   */
  static async start(system, link, view, onEnd) {
    const xr = await system.requestSession("immersive-vr", { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] });
    const { gl } = view;
    const makeLayer = async () => {
      await gl.makeXRCompatible();
      xr.updateRenderState({ baseLayer: new XRWebGLLayer(xr, gl), depthNear: 0.04, depthFar: 400 });
    };
    xr.addEventListener("end", () => {
      gl.canvas.removeEventListener("webglcontextrestored", makeLayer);
      onEnd();
    });
    try {
      await makeLayer();
      gl.canvas.addEventListener("webglcontextrestored", makeLayer); // a layer is lost with its context
      if (xr.supportedFrameRates?.length) {
        const off = (/** @type {number} */ rate) => Math.abs(rate - link.frameRate);
        const nearest = xr.supportedFrameRates.reduce((best, rate) => (off(rate) < off(best) ? rate : best));
        xr.updateTargetFrameRate(nearest).catch(() => {}); // heft warns if the headset keeps another rate.
      }
      return new Session(xr, await xr.requestReferenceSpace("local-floor"), link, view);
    } catch (error) {
      await xr.end();
      throw error;
    }
  }

  /**
   * @param {XRSession} xr
   * @param {XRReferenceSpace} space
   * @param {Link} link
   * @param {View} view
   */
  constructor(xr, space, link, view) {
    this.#xr = xr;
    this.#space = space;
    this.#link = link;
    this.#view = view;
    this.#reader = new HandReader(xr);
    // A reset is announced before the first frame that has the new origin, and must go with that very frame.
    space.addEventListener("reset", () => {
      if (this.#events[0] !== "recenter") this.#events.unshift("recenter");
    });
    xr.addEventListener("visibilitychange", () => this.#setFocus(xr.visibilityState === "visible"));
    xr.addEventListener("end", () => {
      this.#ended = true;
      this.#setFocus(false);
    });
    this.#setFocus(xr.visibilityState === "visible");
    xr.requestAnimationFrame(this.#onFrame);
  }

  end() {
    if (!this.#ended) this.#xr.end().catch(() => {}); // it was ending already
    this.#ended = true;
  }

  /** @param {Cue} cue */
  pulse(cue) {
    if ((this.#time ?? 0) - cue.t > staleCue) return;
    const gamepad = this.#hands[cue.hand]?.source.gamepad;
    const duration = 1000 * cue.seconds;
    const played =
      gamepad?.hapticActuators?.[0]?.pulse?.(cue.strength, duration) ??
      gamepad?.vibrationActuator?.playEffect?.("dual-rumble", { duration, strongMagnitude: cue.strength, weakMagnitude: cue.strength });
    played?.catch(() => {}); // not every controller can
  }

  /** @param {boolean} focused */
  #setFocus(focused) {
    if (focused === this.#focused) return;
    this.#focused = focused;
    if (focused) {
      this.#events.push("focus_gained");
      return;
    }
    // A hidden session gets no more frames, so the loss has a frame of its own, without devices.
    this.#events = this.#events.filter((event) => event !== "focus_gained");
    if (this.#time !== undefined) {
      this.#time = round(this.#time + 0.001);
      this.#link.record({ t: this.#time, event: "focus_lost" }, 0);
    }
  }

  /** @type {XRFrameRequestCallback} */
  #onFrame = (now, frame) => {
    if (this.#ended) return;
    this.#xr.requestAnimationFrame(this.#onFrame);
    // The callback's own time is when the script began to run, which jitters. That of the display does not.
    const time = (this.#time = round((frame.predictedDisplayTime || now) / 1000));
    const viewer = frame.getViewerPose(this.#space);
    this.#hands = this.#focused ? this.#reader.read(frame, this.#space) : [];

    const [left, right] = this.#hands.map((hand) => hand?.device);
    /** @type {Frame} */
    const logged = { t: time, event: this.#events.shift(), left, right };
    if (viewer && isFinitePose(viewer)) logged.head = deviceOf(viewer);
    this.#link.record(logged, this.#xr.frameRate ?? 0);

    const layer = this.#xr.renderState.baseLayer;
    if (viewer && layer) this.#view.draw(layer, viewer, this.#hands, time);
  };
}
