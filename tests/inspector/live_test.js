// A reader with a run that is going on.

import assert from "node:assert/strict";
import { it } from "node:test";
import { mission, save, serve } from "./command.js";
import { agent, click, describePage, drawn, now, open, page, press } from "./page.js";
import { sectionText, task, textOf } from "./page.js";

/** R1 waits until the test makes a file, and then the site wants it to sweep. */
const gated = (file) =>
  mission({
    agents: {
      site: { members: ["R1"], goals: [{ do: "wait" }, { when: "open", do: "sweep" }] },
      R1: {
        actions: {
          wait: {
            run: ["sh", "-c", `until [ -e ${file} ] || ! kill -0 $PPID; do sleep 0.05; done`],
            tell: { open: true },
          },
          sweep: { takes: "1h" },
        },
      },
    },
  });

const r1Does = (text) => agent("R1").getByText(text, { exact: true }).waitFor();

describePage("a live run", () => {
  it("is followed as it happens, can be paused, and stays on show when it ends", async () => {
    const server = await serve(["run", gated("first"), "--realtime", "--inspect"]);
    const live = page.getByRole("button", { name: "Live" });
    await open(server.url);
    await r1Does("wait");
    const first = await textOf("#now");
    await page.locator("#now", { hasNotText: first }).waitFor();

    await press("Space");
    const paused = await now();
    save("first", "");
    await task("sweep").waitFor();
    await drawn();
    assert.equal(await now(), paused);
    assert.equal(await live.getAttribute("aria-pressed"), "false");

    await click(live);
    await r1Does("sweep");
    await click(task("sweep"));
    assert.match(await sectionText("Why it is wanted"), /because open held.* R1 told open/);

    const { status, output } = await server.stop();
    assert.equal(status, 0);
    assert.doesNotMatch(output, /Press Ctrl-C/);
    await live.waitFor({ state: "hidden" });
    assert.equal(await textOf("#notices"), "");
  });

  it("says so when the run is killed", async () => {
    const server = await serve(["run", gated("second"), "--realtime", "--inspect"]);
    await open(server.url);
    await r1Does("wait");
    await server.stop("SIGKILL");
    await page.getByText("The connection to the run is lost").waitFor();
  });
});
