// Names and values stay text, whatever they hold.

import assert from "node:assert/strict";
import { it } from "node:test";
import { mission, pathOf, read, save, serve, succeed, traceOf } from "./command.js";
import { click, describePage, open, page, press, requests, sectionText, textOf } from "./page.js";

const MARKUP = "</template></script><img src=x onerror=alert(1)>&lt;<!--<script>";
const QUOTED = JSON.stringify(MARKUP);
const CONTROLS = String.raw`"\u001b[2J\u009b31m\u202eevil"`;

const hostile = mission({
  until: 2,
  agents: {
    [MARKUP]: {
      members: ["constructor", "Ωμέγα 🚁"],
      goals: [{ when: "seen(?x)", do: "chase(?x)" }],
    },
    constructor: { facts: { [`seen(${QUOTED})`]: true, note: CONTROLS } },
    "Ωμέγα 🚁": { actions: { chase: { takes: 1 } } },
  },
});

async function assertStaysText() {
  await page.locator("#figures", { hasText: "3 agents" }).waitFor();
  await click(page.locator("#tasks .row"));
  await press("End");
  assert.ok((await sectionText("Why it is wanted")).includes(`because seen(${QUOTED}) held`));
  assert.match(await sectionText("History"), /Ωμέγα 🚁 started/);
  await click(page.locator(".agent"));
  assert.equal(await textOf("#details h2"), MARKUP);
  assert.ok((await sectionText("Beliefs")).includes("\\u001b[2J\\u009b31m\\u202eevil"));
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(
    requests.every((url) => /\.html$|\/$|\/events$/.test(url)),
    String(requests),
  );
}

describePage("text from a trace", () => {
  it("stays text in a saved page, as does the name of its file", async () => {
    const name = '"><img src=x onerror=alert(2)>&amp;.jsonl';
    succeed("view", save(name, traceOf(hostile)), "-o", "hostile.html");
    assert.doesNotMatch(read("hostile.html"), /<img/);
    await open(`file://${pathOf("hostile.html")}`);
    assert.equal(await textOf("h1"), name);
    await assertStaysText();
  });

  it("stays text in a live page", async () => {
    const server = await serve(["run", hostile, "--inspect"]);
    await open(server.url);
    await assertStaysText();
    assert.equal((await server.stop()).status, 0);
  });
});
