// A reader with a run in which hosts and links fail.

import assert from "node:assert/strict";
import { it } from "node:test";
import { mission, pageOf, traceOf } from "./command.js";
import {
  agent,
  click,
  describePage,
  open,
  page,
  sectionText,
  seek,
  task,
  textOf,
  textsOf,
} from "./page.js";

/** Opens the trace of two sweepers and an outsider, to whom these things happen. */
function openWith(...script) {
  const sweeper = { facts: { water: 5 }, actions: { sweep: { takes: "forever" } } };
  const agents = { site: { members: ["R1", "R2"], goals: [{ do: "sweep" }] }, "R1..R3": sweeper };
  return open(pageOf(traceOf(mission({ until: 60, agents, script }))));
}

const brokenLines = () => page.locator("#marks .broken").allTextContents();

describePage("faults", () => {
  it("cross a line out while it is cut, and while there is no contact", async () => {
    await openWith(
      { at: 10, cut: ["site", "R1"], one_way: true },
      { at: 11, cut: ["R1", "site"], one_way: true },
      { at: 20, heal: ["site", "R1"] },
    );
    for (const [time, labels] of [
      [9, []],
      [10.5, ["cut one way"]],
      [16, ["cut, no contact"]],
      [20, ["no contact"]],
      [26, []],
    ]) {
      await seek(time);
      assert.deepEqual(await brokenLines(), labels);
    }
    await click(agent("site"));
    assert.match(
      await sectionText("Lately"),
      /regained contact with R1 .* link to R1 was healed .* lost contact with R1 .* was cut/,
    );
    await seek(11.5);
    assert.match(await textOf("#details dl"), /Links R1: cut$/);
  });

  it("keep a paused agent's work and facts, and take a crashed one's", async () => {
    await openWith({ at: 10, pause: "R1" }, { at: 11, resume: "R1" }, { at: 30, crash: "R1" });
    await click(agent("R1"));
    for (const [time, doing, work, beliefs] of [
      [10.5, "✕ paused", /sweep/, /water = 5/],
      [25, "sweep", /sweep/, /water = 5/],
      [35, "✕ crashed", /Idle/, /None/],
    ]) {
      await seek(time);
      assert.equal(await agent("R1").locator(".doing").innerText(), doing);
      assert.match(await sectionText("Work"), work);
      assert.match(await sectionText("Beliefs"), beliefs);
    }
  });

  it("leave a crashed member in its place, and say why its work is not placed again", async () => {
    await openWith({ at: 10, crash: "R1" }, { at: 30, restart: "R1" });
    await click(task("sweep"));
    await seek(14);
    assert.deepEqual(await brokenLines(), ["no contact"]);
    assert.match(await textOf("#details p"), /^It stopped on R1 at 10.000 s: its host crashed/);
    assert.doesNotMatch(await sectionText("History"), /R1, R1|destroyed/);
    await seek(35);
    assert.match(await textOf("#details p"), /^It runs on R2/);
    assert.deepEqual(await brokenLines(), []);
    assert.deepEqual(await textsOf(".agent b"), ["site", "R1", "R2", "R3"]);
    await click(agent("R1"));
    assert.doesNotMatch(await sectionText("Lately"), /destroyed|left|started again/);
  });

  it("take a restarted agent out of a group that it had joined later", async () => {
    await openWith({ at: 5, agent: "R3", join: "site" }, { at: 20, restart: "R3" });
    for (const [time, lines] of [
      [10, 3],
      [25, 2],
    ]) {
      await seek(time);
      assert.equal(await page.locator("#lines path").count(), lines);
    }
  });
});
