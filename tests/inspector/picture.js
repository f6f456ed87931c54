// Makes docs/inspector.png, with the command that CKIT names: the coalition in mid-pursuit.

import { fileURLToPath } from "node:url";
import { launchBrowser } from "./browser.js";
import { example, pathOf, succeed } from "./command.js";

succeed("run", example("coalition"), "--trace", "coalition.jsonl");
succeed("view", "coalition.jsonl", "-o", "page.html");

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });

await page.goto(`file://${pathOf("page.html")}`);
await page.locator("body:not([aria-busy])").waitFor({ state: "attached" });
await page.locator("#seek").evaluate((slider) => {
  slider.value = 46.2;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});
await page.locator("#tasks .row", { hasText: "pursue(intruder)" }).click();
await page.locator("#details h2").waitFor();
await page.screenshot({
  path: fileURLToPath(new URL("../../docs/inspector.png", import.meta.url)),
});
await browser.close();
