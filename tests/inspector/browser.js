// Starts headless Chromium: the one that CHROMIUM names, or else `chromium` on the PATH.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchBrowser() {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
