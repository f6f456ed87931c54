// A reader with a saved run.

import assert from "node:assert/strict";
import { it } from "node:test";
import { eventsOf, example, linesOf, mission, pageOf, save, succeed, traceOf } from "./command.js";
import { agent, click, describePage, drawn, now, open, page, press, requests } from "./page.js";
import { sectionText, seek, task, textOf, textsOf } from "./page.js";

let coalitionPage;
const openCoalition = () => open((coalitionPage ??= pageOf(traceOf(example("coalition")))));
const doing = async (name) => (await agent(name).locator(".doing").innerText()).trim();
const focused = () => textOf(":focus");
const picture = (selector) => page.locator(selector).evaluate((canvas) => canvas.toDataURL());

describePage("a saved run", () => {
  it("shows who does what, and where, at the time that is sought", async () => {
    await openCoalition();
    assert.equal(requests.length, 1);
    await seek(30);
    const early = await picture("#map");
    assert.deepEqual(
      [await doing("rover1"), await doing("drone1")],
      ["patrol(yard)", "patrol(fence)"],
    );
    await seek(45);
    assert.deepEqual(
      [await doing("rover1"), await doing("drone1")],
      ["pursue(intruder)", "patrol(yard)"],
    );
    assert.match(await textOf("#idleness"), /all \d+ \/ 45 s yard \d+ \/ 45 s fence \d+ \/ 45 s/);
    assert.ok((await picture("#map")) !== early);
    await seek(30);
    assert.ok((await picture("#map")) === early);
  });

  it("says why a task is wanted, who was considered at what price, and who was displaced", async () => {
    await openCoalition();
    await click(task("pursue(intruder)"));
    assert.match(await sectionText("Now"), /^It runs on rover1, rover2/);
    assert.match(
      await sectionText("Why it is wanted"),
      /goal of coalition fired at 40.002 s because target\(intruder\) held.* rover1 told target\(intruder\) at 40.000 s/,
    );
    assert.deepEqual(await textsOf(".choice tr"), [
      "✓ ground busy at priority 2 price 5.012",
      "air can be spared price 6.003",
      "✓ rover1 busy at priority 2",
      "✓ rover2 busy at priority 2",
    ]);
    assert.match(await textOf(".choice caption"), /^coalition chose .*: the lowest price wins/);
    assert.match(await sectionText("Who was displaced"), /rover1, rover2 stopped patrol\(yard\)/);
    await click(page.locator("#details").getByRole("button", { name: "patrol(yard)" }));
    await seek(45);
    assert.match(await sectionText("Now"), /^It runs on drone1/);
    assert.match(await sectionText("Who was considered"), /Placing 2 of 3 .*coalition chose/);
  });

  it("says what a task waits for", async () => {
    const crowded = mission(`
until: 10s
agents:
  site: {members: [R1], goals: [{do: weld, priority: 2}, {do: sweep, priority: 1}]}
  R1: {actions: {weld: {takes: 5s}, sweep: {takes: 1s}}}`);
    await open(pageOf(traceOf(crowded)));
    await seek(3);
    await click(page.getByRole("radio", { name: "Waiting" }));
    assert.deepEqual(await textsOf("#tasks .what"), ["sweep"]);
    await click(task("sweep"));
    assert.match(
      await sectionText("Now"),
      /all who offer it are busy.* R1 is on weld at priority 2/,
    );
    await seek(9);
    assert.match(await sectionText("Now"), /^It ended done at 6\.0/);
  });

  it("shows an agent's beliefs with their sources, its hooks and its offers", async () => {
    await openCoalition();
    await seek(46);
    await click(agent("ground"));
    await click(page.locator("summary", { hasText: "seen(intruder)" }));
    assert.match(
      await textOf("details[open]"),
      /^seen\(intruder\) = 12 latest of 2, hooked rover1 told 12 at 45.250 s rover2 told 12/,
    );
    assert.match(await sectionText("Hooks"), /target\(_\) holds target\(intruder\) = true/);
    assert.match(await sectionText("Offers"), /pursue\(_\) by rover1, rover2; takes a team of 2/);
    await seek(10);
    assert.doesNotMatch(await sectionText("Beliefs"), /intruder/);
  });

  it("shows messages on their way down and up, and counts them by kind", async () => {
    await openCoalition();
    await page.getByLabel("Speed").selectOption("0.002");
    const events = eventsOf(traceOf(example("coalition")));
    for (const [kind, way] of [
      ["price", "up"],
      ["instruct", "down"],
    ]) {
      await seek(events.find((event) => event.t > 40 && event.kind === kind).t + 0.0005);
      assert.ok((await page.locator(`#marks .${way}`).allTextContents()).includes(kind), kind);
    }
    await seek(180);
    const { total, update } = events.at(-1).messages;
    const rows = await textsOf("#traffic .label");
    assert.ok(rows.includes(`all ${total}`) && rows.includes(`update ${update}`), String(rows));
  });

  it("seeks and chooses where the timeline is clicked", async () => {
    await openCoalition();
    const row = page.locator("#timeline .strip", { hasText: "rover1" }).locator("canvas");
    const { width } = await row.boundingBox();
    await row.click({ position: { x: width / 4, y: 12 } });
    await drawn();
    assert.equal(Math.round(await now()), 45);
    assert.match(await textOf("#details h2"), /^pursue\(intruder\) ▸ running/);
  });
});

describePage("the keyboard", () => {
  it("plays, pauses, seeks and steps", async () => {
    await openCoalition();
    await press("Home", "ArrowRight");
    assert.equal(await now(), 1.8);
    await press("Space");
    await page.locator("#now", { hasNotText: "1.800" }).waitFor();
    await press("Space");
    const paused = await now();
    await drawn();
    assert.ok(paused > 1.8 && (await now()) === paused);
    await seek(40);
    await press(".", ".", ",");
    assert.equal(await now(), 40.001);
    await press("End");
    assert.equal(await now(), 180);
  });

  it("folds a group, and chooses an agent and a task", async () => {
    await openCoalition();
    await page.getByLabel("Speed").focus();
    await press("Tab", "ArrowDown", "ArrowLeft");
    assert.match(await focused(), /^ground 2 of 2 busy/);
    await press("ArrowRight", "ArrowDown", "Enter");
    assert.equal(await textOf("#details h2"), "rover1");
    await press("/", "p", "u", "Tab", "Tab", "Enter");
    assert.match(await textOf("#details h2"), /^pursue\(intruder\)/);
    await press("Escape");
    assert.ok(await page.locator("#guide").isVisible());
  });
});

describePage("other shapes of run", () => {
  it("draws a shared member once, with a line to each superior, and fits a phone", async () => {
    await open(pageOf(traceOf(example("overlapping"))));
    assert.equal(await page.locator(".agent").count(), 11);
    assert.equal(await page.locator("#lines path").count(), 14);
    await click(agent("rover1"));
    assert.match(await textOf("#details dl"), /Under ground, pair1/);
    await page.setViewportSize({ width: 360, height: 700 });
    await drawn();
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    await page.setViewportSize({ width: 1280, height: 800 });
    assert.equal(width, 360);
  });

  it("shades a grid's cells by idleness, and its walls apart", async () => {
    save("walled.map", "type octile\nheight 1\nwidth 7\nmap\n...@...\n");
    const walled = mission(`
until: 60s
world: {map: walled.map}
agents: {V: {vehicle: {at: 0, speed: 1}, goals: [{do: goto(1)}]}}`);
    await open(pageOf(traceOf(walled)));
    await seek(60);
    // Cells are 52 pixels wide, and the wall is in the middle.
    const [stoodOn, wall, unvisited] = await page.locator("#map").evaluate((canvas) =>
      [-2, 0, 2].map((cell) => {
        const [x, y] = [canvas.width / 2 + 52 * cell + 20, canvas.height / 2 + 20];
        return canvas.getContext("2d").getImageData(x, y, 1, 1).data[3];
      }),
    );
    assert.deepEqual([stoodOn, wall, unvisited], [0, 255, 190]);
  });

  it("folds large groups, and finds an agent inside one", async () => {
    const large = mission(`
until: 1s
agents:
  top: {members: [east, west], goals: [{do: sweep, actuator: west}]}
  east: {members: [R1..R100]}
  west: {members: [R101..R130], team: {sweep: 3}}
  R1..R130: {actions: {sweep: {takes: forever}}}`);
    await open(pageOf(traceOf(large)));
    assert.deepEqual(await textsOf(".agent"), [
      "top sweep",
      "east 0 of 100 busy",
      "west 3 of 30 busy",
    ]);
    await page.getByRole("searchbox").fill("r99");
    await click(page.locator("#found-agents").getByRole("button", { name: "R99" }));
    assert.ok(await agent("R99").isVisible());
    await click(page.getByRole("button", { name: "75 more…" }));
    assert.equal(await textOf(".agent.rest"), "51 more…");
  });

  it("puts several hosts' traces on one clock", async () => {
    // One simulated run, as two hosts would have saved it had the second started 7 s earlier.
    const [begin, ...events] = eventsOf(traceOf(example("coalition")));
    const isRover = ({ agent: name }) => /^rover/.test(name);
    const base = [
      { ...begin, host: "base", epoch: 1.8e9 + 7 },
      ...events.filter((one) => !isRover(one)),
    ];
    const early = [...events.filter(isRover), events.at(-1)].map((one) => ({
      ...one,
      t: one.t + 7,
    }));
    await open(
      pageOf(linesOf(base), linesOf([{ ...begin, host: "field", epoch: 1.8e9 }, ...early])),
    );
    assert.match(await textOf("#figures"), /^7 agents .* 2 hosts$/);
    await click(task("pursue(intruder)"));
    assert.match(
      await sectionText("Why it is wanted"),
      /at 47.002 s .* rover1 told .* at 47.000 s/,
    );
    await click(agent("rover1"));
    assert.match(await textOf("#details dl"), /Host field/);
  });

  it("opens a trace that is cut off in mid-line up to there, and says so", async () => {
    const trace = traceOf(example("coalition"));
    const cut = trace.slice(0, trace.indexOf('{"t":45.25') + 20);
    await open(pageOf(cut));
    assert.equal(
      await textOf("#notices"),
      `trace1.jsonl is cut off in line ${cut.split("\n").length}, and is shown up to there.`,
    );
    await press("End");
    assert.ok((await now()) > 44 && (await now()) < 45.25);
    assert.equal(await doing("rover1"), "pursue(intruder)");
  });

  it("reads a byte order mark and CRLF, and the main events alone", async () => {
    const main = succeed("run", example("coalition"), "--json").stdout;
    await open(pageOf(`\ufeff${main.replaceAll("\n", "\r\n")}\r\n`));
    assert.match(await textOf("#notices"), /^Only the main events are here[^.]*\.[^.]*\.$/);
    await seek(45);
    assert.equal(await doing("rover2"), "pursue(intruder)");
    assert.equal(await page.locator("#lines path").count(), 6);
  });

  it("refuses an unknown format further into a file", async () => {
    await open(pageOf(`${traceOf(example("coalition"))}{"t":0,"event":"begin","format":2}\n`));
    assert.match(
      await textOf("[role=alert]"),
      /line \d+: the trace has format 2, and this page reads only format 1/,
    );
  });
});
