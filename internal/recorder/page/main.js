// The flat page: it explains, pairs, and starts a session.

import { Link } from "./link.js";
import { Session } from "./session.js";
import { View } from "./view.js";

/** @import {State} from "./link.js" */

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const start = /** @type {HTMLButtonElement} */ (element("start"));
const code = /** @type {HTMLInputElement} */ (element("code"));

/** @param {string} text */
function say(text) {
  element("status").textContent = text;
}

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** Returns the browser's WebXR, or throws why it cannot record. */
async function findHeadset() {
  const advice = "Open this address in the headset's own browser, such as the Quest's Browser app.";
  if (!isSecureContext) {
    throw new Error("WebXR works only at localhost or over HTTPS. Use the address that heft record printed, or start it with --wifi.");
  }
  if (!navigator.xr) throw new Error(`This browser has no WebXR, so it cannot record. ${advice}`);
  if (!(await navigator.xr.isSessionSupported("immersive-vr").catch(() => false))) {
    throw new Error(`This browser finds no VR headset through WebXR, so it cannot record. ${advice}`);
  }
  return navigator.xr;
}

async function main() {
  const system = await findHeadset();
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error("This browser has no WebGL2, which draws the scene.");
  const view = new View(gl);
  /** @type {Session | undefined} */
  let session;

  /** @type {(state: State, text: string) => void} */
  const show = (state, text) => {
    const lost = "heft cannot be reached. Trying again; ten minutes of frames are kept meanwhile.";
    // A new run of heft has a new certificate, which only a page's loading can ask the person about.
    const cure = location.protocol === "https:" ? "If heft was started again, load this page again." : "If the cable was out, run adb reverse again.";
    say({ connecting: "Connecting…", open: "Connected to heft.", lost: `${lost} ${cure}`, pair: text, ended: text }[state]);
    view.warn(state === "lost" ? lost : "");
    element("pairing").hidden = state !== "pair";
    element("ready").hidden = state !== "open";
    if (state === "pair" || state === "ended") session?.end();
    if (state === "pair") code.select();
  };
  const device = /\b(Quest( Pro| \d\w*)?|Pico( Neo)? ?\d\w*)/i.exec(navigator.userAgent)?.[0] ?? "WebXR headset";
  const link = new Link(device, show, (message) => {
    view.receive(message);
    if (message.type === "update") message.cues?.forEach((cue) => session?.pulse(cue));
  });

  element("pairing").addEventListener("submit", (event) => {
    event.preventDefault();
    link.pair(code.value);
  });
  start.addEventListener("click", async () => {
    const onEnd = () => {
      session = undefined;
      start.disabled = false;
    };
    start.disabled = true;
    try {
      session = await Session.start(system, link, view, onEnd);
      start.textContent = "Resume recording";
      if (link.state === "pair" || link.state === "ended") session.end();
    } catch (error) {
      onEnd();
      say(`VR did not start: ${causeOf(error)}`);
    }
  });
  addEventListener("beforeunload", (event) => {
    if (link.state === "lost" && link.waiting) event.preventDefault();
  });
}

main().catch((error) => say(causeOf(error)));
