// The one browser tab that the tests share, and what a reader does in it.

import assert from "node:assert/strict";
import { after, afterEach, describe } from "node:test";
import { launchBrowser } from "./browser.js";
import { stopAll } from "./command.js";

const browser = await launchBrowser();
export const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

/** Every URL that the page has asked for since it was opened. */
export const requests = [];
const faults = [];
let suites = 0;

page.setDefaultTimeout(60_000);
page.on("request", (request) => requests.push(request.url()));
page.on("pageerror", (error) => faults.push(error.stack));
page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
page.on("console", (message) => {
  if (/Content.Security.Policy/.test(message.text())) faults.push(message.text());
});

/** A suite whose tests also fail if the page throws, or breaks its own policy. */
export function describePage(name, tests) {
  suites++;
  describe(name, () => {
    afterEach(() => {
      stopAll();
      assert.deepEqual(faults.splice(0), []);
    });
    after(() => --suites === 0 && browser.close());
    tests();
  });
}

/** Waits until what was just done has been drawn. */
export const drawn = () => page.evaluate(() => new Promise(requestAnimationFrame));

export async function open(url) {
  requests.length = 0;
  await page.goto(url);
  await page.locator("body:not([aria-busy])").waitFor({ state: "attached" });
}

export async function seek(time) {
  await page.locator("#seek").evaluate((slider, value) => {
    slider.value = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }, time);
  await drawn();
}

export async function click(locator) {
  await locator.first().click();
  await drawn();
}

export async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await drawn();
  }
}

const tidy = (text) => text.replace(/\s+/g, " ").trim();
export const textOf = async (selector) => tidy(await page.locator(selector).first().innerText());
export const textsOf = async (selector) => (await page.locator(selector).allInnerTexts()).map(tidy);
export const sectionText = (title) => textOf(`#details [aria-label="${title}"]`);
export const now = async () => parseFloat(await textOf("#now"));

export const task = (text) => page.locator("#tasks .row", { hasText: text });
export const agent = (name) =>
  page.locator(".agent", { has: page.getByText(name, { exact: true }) });
