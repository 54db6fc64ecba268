// The flat page over HTTPS: without WebXR, with a wrong code, and with the right one.

import { enterVR, run } from "./browser.js";

/** @import {Page} from "playwright-core" */

/** @type {(page: Page, start: string) => Promise<string | null>} */
const status = (page, start) => page.getByRole("status").filter({ hasText: start }).textContent();

await run(async (open, [code, screenshot]) => {
  const flat = await open(false);
  const noHeadset = await status(flat, "This browser");
  await flat.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "xr"));
  await flat.reload();
  const noWebXR = await status(flat, "This browser");

  const page = await open();
  const type = async (/** @type {string} */ digits) => {
    await page.getByLabel("Pairing code").fill(digits);
    await page.getByRole("button", { name: "Pair" }).click();
  };
  await type("12345");
  const wrong = await status(page, "That code");
  await type(code);
  await status(page, "Connected");
  await page.reload(); // which needs no code again
  await status(page, "Connected");
  await page.screenshot({ path: screenshot });
  await enterVR(page);
  await page.evaluate(async () => {
    const { headset } = window;
    headset.step(9);
    await headset.until(() => headset.saved === 10);
  });
  return { noHeadset, noWebXR, wrong };
});
