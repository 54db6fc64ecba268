// Times the page's own work in each frame: its callback, and its handling of heft's messages.

import { enterVR, run } from "./browser.js";

await run(async (open, [frames]) => {
  const page = await open();
  await page.addInitScript(() => {
    const { headset, IWER } = window;
    /** @type {(handler: Function) => (...args: unknown[]) => void} */
    const timed = (handler) => (...args) => {
      const start = headset.realNow();
      handler(...args);
      headset.spent += headset.realNow() - start;
    };
    const { requestAnimationFrame } = IWER.XRSession.prototype;
    IWER.XRSession.prototype.requestAnimationFrame = function (/** @type {Function} */ callback) {
      return requestAnimationFrame.call(this, callback.name === "witness" ? callback : timed(callback));
    };
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage") ?? {};
    Object.defineProperty(WebSocket.prototype, "onmessage", {
      set(handler) {
        set?.call(this, handler && timed(handler));
      },
    });
  });
  await page.reload();
  await enterVR(page);

  return page.evaluate(async (frames) => {
    const { headset } = window;
    const warmUp = 240;
    const costs = [];
    for (let frame = -warmUp; frame < frames; frame++) {
      headset.device.controllers.right.position.set(0.25, 1.4 + 0.1 * Math.sin(frame / 20), -0.4);
      headset.spent = 0;
      headset.step(1);
      await new Promise((resolve) => setTimeout(resolve, 1000 / headset.rate));
      if (frame >= 0) costs.push(headset.spent);
    }
    await headset.watchDrawing();
    headset.step(1);
    return { costs, drawn: headset.drawn.length };
  }, Number(frames));
});
