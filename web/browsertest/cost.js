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

  const play = (/** @type {number} */ frames) =>
    page.evaluate(async (frames) => {
      const { headset } = window;
      const costs = [];
      for (let frame = 0; frame < frames; frame++) {
        headset.device.controllers.right.position.set(0.25, 1.4 + 0.1 * Math.sin(frame / 20), -0.4);
        headset.spent = 0;
        headset.step(1);
        await new Promise((resolve) => setTimeout(resolve, 1000 / headset.rate));
        costs.push(headset.spent);
      }
      return costs;
    }, frames);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const threadTime = async () => (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;

  await play(120); // to warm up
  const before = await threadTime();
  const costs = await play(Number(frames));
  const threadSeconds = (await threadTime()) - before;
  const drawn = await page.evaluate(async () => {
    await window.headset.watchDrawing();
    window.headset.step(1);
    return window.headset.drawn.length;
  });
  return { costs, threadSeconds, drawn };
});
