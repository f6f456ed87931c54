// Prints how long a large trace takes to open and to seek in, and what a stalled browser costs.

import { once } from "node:events";
import { statSync } from "node:fs";
import { get } from "node:http";
import { launchBrowser } from "../../tests/inspector/browser.js";
import { pathOf, serve, succeed } from "../../tests/inspector/command.js";
import { fleetMission } from "./fleet.js";

const short = process.argv.includes("--short");
const repeats = short ? 1 : 5;
const file = fleetMission(short ? 5 : 125);

const quantile = (values, part) => values.sort((a, b) => a - b)[Math.floor(values.length * part)];
const show = (what, figure) => console.log(`  ${what.padEnd(58)} ${figure}`);

async function medianSeconds(measure) {
  const times = [];
  while (times.length < repeats) times.push(await measure());
  return `${(quantile(times, 0.5) / 1000).toFixed(2)} s`;
}

/** Counts the processor time of the page's main thread from now on, in milliseconds. */
async function processorClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
}

/** From starting `ckit view` to the first frame that has the run in it, in a new tab. */
async function timeOpening(page) {
  const start = performance.now();
  const server = await serve(["view", "fleet.jsonl"]);
  await page.goto(server.url);
  await page.locator("body:not([aria-busy]) .agent").first().waitFor();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const time = performance.now() - start;
  await server.stop();
  return time;
}

/** Seeks once a frame, to times far apart, and gives the time from each frame to the next. */
async function timeSeeking(page, what) {
  const clock = await processorClock(page);
  const before = await clock();
  const frames = await page.locator("#seek").evaluate(
    async (slider, count) => {
      const stamps = [];
      while (stamps.length <= count) {
        slider.value = ((stamps.length * 0.618) % 1) * slider.max;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        stamps.push(performance.now());
      }
      return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
    },
    short ? 10 : 200,
  );
  const [median, slow] = [0.5, 0.95].map((part) => quantile(frames, part).toFixed(0));
  const busy = (((await clock()) - before) / (frames.length + 1)).toFixed(0);
  show(`A frame of seeking, ${what}`, `${median} ms, 95th percentile ${slow}, processor ${busy}`);
}

/** From the mission's start to its summary. */
async function timeMission(stalledBrowsers) {
  const server = await serve(["run", file, "--inspect"]);
  const start = performance.now();
  const requests = Array.from({ length: stalledBrowsers }, () =>
    get(`${server.url}events`, { agent: false }, (response) => response.on("error", () => {})),
  );
  await Promise.all(requests.map((request) => once(request, "response")));
  await server.said(/Press Ctrl-C/);
  const time = performance.now() - start;
  for (const request of requests) request.destroy();
  await server.stop();
  return time;
}

succeed("run", file, "--trace", "fleet.jsonl");
const browser = await launchBrowser();
let page, clock;
const opening = await medianSeconds(async () => {
  await page?.close();
  page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  clock = await processorClock(page);
  return timeOpening(page);
});
const openingBusy = `${((await clock()) / 1000).toFixed(2)} s`;
const megabytes = (statSync(pathOf("fleet.jsonl")).size / 1e6).toFixed(0);

console.log(`The inspector, on ${await page.locator("#figures").innerText()}, ${megabytes} MB:`);
show("From `ckit view` to the first frame", `${opening}, processor ${openingBusy}`);
await timeSeeking(page, "with nothing chosen");
await page.locator("#tasks .row").last().click();
await timeSeeking(page, "with a task's why open");
await page.locator(".agent").first().click();
await timeSeeking(page, "with the top agent's beliefs open");
await browser.close();
show("The mission with --inspect and no browser", await medianSeconds(() => timeMission(0)));
show(
  "The mission with --inspect and 4 stalled browsers",
  await medianSeconds(() => timeMission(4)),
);
