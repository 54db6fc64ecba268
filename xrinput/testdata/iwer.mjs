// Writes iwer.json, a synthetic recording, with Meta's WebXR emulator (version 2.5.0):
//   npm install iwer && node iwer.mjs
import fs from 'node:fs';
import { ActionRecorder, XRDevice, metaQuest3 } from 'iwer';

// As much of a browser as the emulator touches, with a clock that the loop below sets.
let now = 0, drawFrame;
const element = () => ({ style: {}, dataset: {}, appendChild() {}, remove() {}, removeChild() {}, width: 100, height: 100 });
performance.now = () => now;
Object.assign(globalThis, {
  window: globalThis,
  document: { createElement: element, body: element() },
  localStorage: { getItem: () => null, setItem() {} },
  requestAnimationFrame: (callback) => { drawFrame = callback; return 1; },
  cancelAnimationFrame() {},
  dispatchEvent() {},
  WebGL2RenderingContext: class {},
  WebGLRenderingContext: class {},
  DOMPointReadOnly: class { constructor(x = 0, y = 0, z = 0, w = 1) { Object.assign(this, { x, y, z, w }); } },
});
globalThis.navigator ??= { userAgent: '' };
const gl = new Proxy({ canvas: element() }, { get: (known, key) => known[key] ?? (() => [0, 0, 0, 0]) });

const device = new XRDevice(metaQuest3);
device.installRuntime();
const session = await navigator.xr.requestSession('immersive-vr', { requiredFeatures: ['local-floor'], optionalFeatures: ['hand-tracking'] });
session.updateRenderState({ baseLayer: new XRWebGLLayer(session, gl) });
const recorder = new ActionRecorder(session, await session.requestReferenceSpace('local-floor'));

// At 80 Hz, the right controller moves ahead at 1 m/s. The last frames are of bare hands.
for (let frame = 0; frame < 40; frame++) {
  now = 1000 + 12.5 * frame;
  const right = device.controllers.right;
  right.position.set(0.25, 1.5, -0.2 - frame / 80);
  right.updateButtonValue('squeeze', frame >= 8 && frame < 28 ? 1 : 0);
  right.updateButtonValue('trigger', frame === 12 ? 0.5 : 0);
  if (frame === 36) device.primaryInputMode = 'hand';
  session.requestAnimationFrame((_, xrFrame) => recorder.recordFrame(xrFrame));
  drawFrame(now);
}
fs.writeFileSync('iwer.json', recorder.toJSON());
