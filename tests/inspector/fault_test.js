// A reader with a run in which hosts and links fail.

import assert from "node:assert/strict";
import { it } from "node:test";
import { eventsOf, linesOf, mission, pageOf, traceOf } from "./command.js";
import { agent, click, describePage, open, page, sectionText, seek, textOf } from "./page.js";

const sweepers = mission(`
until: 60s
agents:
  site: {members: [R1, R2], team: {sweep: 1..2}, goals: [{do: sweep}]}
  R1..R2: {facts: {water: 5}, actions: {sweep: {takes: forever}}}`);

/** Opens the sweepers' trace, with these events put in before its summary. */
function openWith(...added) {
  const events = eventsOf(traceOf(sweepers));
  return open(pageOf(linesOf([...events.slice(0, -1), ...added, events.at(-1)])));
}

const fault = (t, kind, host, peer_host) => ({ t, event: "fault", fault: kind, host, peer_host });
const contact = (t, state) => ({ t, event: "contact", agent: "site", peer: "R1", contact: state });

describePage("faults", () => {
  it("cross a line out while it is cut, and until contact is made again", async () => {
    await openWith(
      fault(10, "cut", "site", "R1"),
      fault(12, "cut", "R1", "site"),
      contact(15, "lost"),
      fault(20, "heal", "site", "R1"),
      fault(20, "heal", "R1", "site"),
      contact(25, "made"),
    );
    for (const [time, labels] of [
      [9, []],
      [11, ["cut one way"]],
      [16, ["cut, no contact"]],
      [21, ["no contact"]],
      [26, []],
    ]) {
      await seek(time);
      assert.deepEqual(await page.locator("#marks .broken").allTextContents(), labels);
    }
    await click(agent("site"));
    assert.match(
      await sectionText("Lately"),
      /regained contact with R1 .* link to R1 was healed .* lost contact with R1 .* was cut/,
    );
    await seek(13);
    assert.match(await textOf("#details dl"), /Links R1: cut$/);
  });

  it("keep a paused agent's work and facts, and take a crashed one's", async () => {
    await openWith(fault(10, "pause", "R1"), fault(20, "resume", "R1"), fault(30, "crash", "R1"));
    await click(agent("R1"));
    for (const [time, doing, work, beliefs] of [
      [15, "✕ paused", /sweep/, /water = 5/],
      [25, "sweep", /sweep/, /water = 5/],
      [35, "✕ crashed", /Idle/, /None/],
    ]) {
      await seek(time);
      assert.equal(await agent("R1").locator(".doing").innerText(), doing);
      assert.match(await sectionText("Work"), work);
      assert.match(await sectionText("Beliefs"), beliefs);
    }
  });
});
