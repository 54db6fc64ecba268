// Starts Chromium for a script, whose arguments are the browser's path, the recorder's address, and its own.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { wearHeadset } from "./headset.js";

/** @import {Page} from "playwright-core" */

const [executablePath, address, ...rest] = process.argv.slice(2);
const emulator = createRequire(import.meta.url).resolve("iwer/build/iwer.min.js");

/**
 * Prints what a script returns. It fails if a page has an error, or asks anything of another host.
 * @param {(open: (withHeadset?: boolean) => Promise<Page>, args: string[]) => Promise<unknown>} script
 */
export async function run(script) {
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--enable-unsafe-swiftshader"],
  });
  /** @type {string[]} */
  const faults = [];
  const open = async (withHeadset = true) => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 700 }, ignoreHTTPSErrors: true });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) faults.push(`a request for ${request.url()}`);
    });
    if (withHeadset) {
      await page.addInitScript({ path: emulator });
      await page.addInitScript(wearHeadset);
    }
    await page.goto(address);
    return page;
  };
  try {
    console.log(JSON.stringify(await script(open, rest)));
  } finally {
    await browser.close();
    assert.deepEqual(faults, []);
  }
}

/** Presses the button, and waits until the session is under way. @param {Page} page */
export async function enterVR(page) {
  await page.getByRole("button", { name: "recording" }).click();
  await page.evaluate(() => window.headset.enter());
}
