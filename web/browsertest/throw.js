// A whole recording: a throw across a broken link, every interruption, a throw with a bare hand, and a reload.

import assert from "node:assert/strict";
import { enterVR, run } from "./browser.js";

await run(async (open, [screenshot]) => {
  const page = await open();
  await enterVR(page);

  const grab = await page.evaluate(async () => {
    const { headset } = window;
    const { right } = headset.device.controllers;
    const [actuator] = right.inputSource.gamepad.hapticActuators;
    /** @type {number[][]} */
    const pulses = [];
    actuator.pulse = async (/** @type {number[]} */ ...pulse) => pulses.push(pulse);
    await headset.watchDrawing();
    right.position.set(0.2, 1.2, 0.2);
    headset.step(40);
    right.updateButtonValue("squeeze", 1);
    right.updateButtonValue("trigger", 0.25);
    headset.step(12);
    await headset.until(() => pulses.length);
    await headset.until(() => headset.drawn.some(({ size }) => size === 0.04), true);
    return { pulse: pulses[0], rate: headset.device.activeSession.frameRate };
  });
  assert.ok(grab.pulse[0] > 0 && grab.pulse[0] <= 1 && grab.pulse[1] >= 10, `a pulse has a strength and milliseconds, not ${grab.pulse}`);
  assert.equal(grab.rate, 72);

  // heft hears nothing of this swing until the page connects again.
  const gaps = await page.evaluate(async () => {
    const { headset } = window;
    const { right } = headset.device.controllers;
    /** @type {number[]} */
    const gaps = [];
    headset.isCut = true;
    headset.velocity = { x: 0, y: 3, z: -6 };
    for (let frame = 1; frame <= 24; frame++) {
      right.position.set(0.2, 1.2 + (3 * frame) / headset.rate, 0.2 - (6 * frame) / headset.rate);
      if (frame === 24) right.updateButtonValue("squeeze", 0);
      headset.step(1);
      const ball = headset.drawn.find(({ size }) => size === 0.04)?.position ?? [];
      gaps.push(Math.hypot(...headset.seen[headset.seen.length - 1].slice(1).map((x, axis) => x - ball[axis])));
    }
    headset.velocity = undefined;
    headset.step(20, (frame) => (right.position.z -= (6 * (1 - frame / 20)) / headset.rate));
    headset.socket?.close();
    headset.isCut = false;
    headset.step(130);
    await headset.until(() => headset.painted.some((words) => /^\d+\.\d\d m$/.test(words)), true);
    return gaps;
  });
  assert.ok(Math.max(...gaps) < 1e-4, `the ball is drawn ${Math.max(...gaps)} m from the hand`);

  await page.evaluate(() => {
    const { headset } = window;
    const { device } = headset;
    const { right } = device.controllers;
    /** @param {() => void} interrupt */
    const whileHolding = (interrupt) => {
      right.updateButtonValue("squeeze", 1);
      headset.step(5);
      interrupt();
      right.updateButtonValue("squeeze", 0);
      headset.step(5);
    };
    whileHolding(() => {
      device.updateVisibilityState("visible-blurred");
      headset.step(5);
      device.updateVisibilityState("visible");
      headset.step(5);
    });
    whileHolding(() => {
      headset.emulatedPosition = true;
      headset.step(40);
      headset.emulatedPosition = false;
    });
    whileHolding(() => {
      device.recenter();
      headset.step(2);
    });
  });

  await page.evaluate(async () => {
    const { headset } = window;
    const { device } = headset;
    const { left, right } = device.hands;
    device.primaryInputMode = "hand";
    left.position.set(-0.2, 1.3, -0.3);
    right.position.set(0.18, 1.42, -0.4);
    headset.step(20);
    left.updatePinchValue(1);
    right.updatePinchValue(1);
    headset.step(20);
    headset.step(24, (frame) => {
      left.position.set(-0.2, 1.3 + (2 * frame) / headset.rate, -0.3 - (3 * frame) / headset.rate);
      if (frame === 20) left.updatePinchValue(0);
    });
    headset.step(130, (frame) => left.position.set(-0.2, 1.7 - frame / 500, -0.9 + frame / 250));
    await headset.until(() => new Set(headset.painted.filter((words) => /^\d+\.\d\d m$/.test(words))).size === 2, true);
    headset.drawsWhole = true;
    headset.resize(1400);
    headset.step(1);
    headset.drawsWhole = false;
  });
  await page.screenshot({ path: screenshot });

  // Each loss of focus is a line of its own, and leaving is one.
  const leave = (/** @type {number} */ losses) =>
    page.evaluate(async (losses) => {
      const { headset } = window;
      await headset.device.activeSession.end();
      await headset.until(() => headset.saved >= headset.seen.length + losses);
      return { seen: headset.seen, painted: headset.painted };
    }, losses);
  const first = await leave(2);
  await page.reload();
  await enterVR(page);
  await page.evaluate(() => window.headset.step(30));
  return { ...first, afterReload: (await leave(1)).seen.length };
});
