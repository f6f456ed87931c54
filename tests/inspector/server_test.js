// Who the server answers, and that no reader can hold a mission up.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { afterEach, describe, it } from "node:test";
import { example, mission, pathOf, read, save, serve, stopAll, traceOf } from "./command.js";

async function respond(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), "response");
  return response;
}

async function fetchText(url, options) {
  const response = await respond(url, options);
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) text += chunk;
  return { status: response.statusCode, text };
}

/** The trace that a stream of server-sent events carries, up to its summary. */
async function traceIn(response) {
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    if (/"event":"summary".*\n/.test(text.slice(-chunk.length - 4096))) break;
  }
  return [...text.matchAll(/^data:(\{.*\n)/gm)].map((match) => match[1]).join("");
}

const viewCoalition = (env) => serve(["view", save("a.jsonl", traceOf(example("coalition")))], env);

describe("the server", () => {
  afterEach(stopAll);

  it("needs its token and a loopback Host, and only reads", async () => {
    const server = await viewCoalition();
    const { origin, pathname, port } = new URL(server.url);
    const wrong = pathname.replace(/.\/$/, (end) => (end === "0/" ? "1/" : "0/"));
    const host = (name) => ({ headers: { Host: name } });
    assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    for (const [path, options, status] of [
      [pathname, {}, 200],
      [pathname, host("localhost:8000"), 200],
      ["/", {}, 403],
      ["/events", {}, 403],
      [wrong, {}, 403],
      [pathname.slice(0, -2), {}, 403],
      [pathname, host(`example.test:${port}`), 403],
      [pathname, host(`localhost.example.test:${port}`), 403],
      [pathname, { method: "POST" }, 405],
      [pathname, { method: "DELETE" }, 405],
      [`${pathname}a.jsonl`, {}, 404],
      [`${pathname}events`, {}, 404],
    ]) {
      const answer = await fetchText(origin + path, options);
      assert.equal(answer.status, status, `${path} ${JSON.stringify(options)}`);
      assert.equal(answer.text.includes("rover1"), status === 200);
    }
    const hexPort = Number(port).toString(16).toUpperCase().padStart(4, "0");
    const listeners = readFileSync("/proc/net/tcp", "utf8").match(
      RegExp(`\\w+:${hexPort} \\S+ 0A`, "g"),
    );
    assert.deepEqual(listeners, [`0100007F:${hexPort} 00000000:0000 0A`]);
    assert.equal((await server.stop()).status, 0);
  });

  it("opens the browser that BROWSER names, with a new token each time", async () => {
    const first = await viewCoalition();
    chmodSync(pathOf(save("browser", '#!/bin/sh\necho "$@" >opened\nkill -INT $PPID\n')), 0o755);
    const second = await viewCoalition({ BROWSER: pathOf("browser") });
    assert.equal((await second.stop(0)).status, 0);
    assert.equal(read("opened"), `${second.url}\n`);
    assert.notEqual(new URL(first.url).pathname, new URL(second.url).pathname);
  });

  it("lets a mission run on past a stalled reader, who then gets every line", async () => {
    // The mission waits for the reader, then makes far more than a socket holds, in long lines.
    const long = "x".repeat(100_000);
    const file = mission({
      agents: {
        gate: { actions: { wait: { run: ["sh", "-c", "until [ -e go ]; do sleep 0.02; done"] } } },
        "R1..R80": {
          actions: { note: { takes: 1, tell: { long } }, rest: { takes: 100 } },
          goals: [{ do: "rest", priority: 1 }, { do: "note" }],
        },
      },
      script: [{ at: 1, agent: "gate", do: "wait" }],
    });
    const server = await serve(["run", file, "--inspect", "--trace", "whole.jsonl"]);
    const stalled = (await respond(`${server.url}events`)).pause();
    const deserter = await respond(`${server.url}events`);
    const forgotten = (await respond(`${server.url}events`)).pause().on("error", () => {});
    deserter.destroy();
    save("go", "");
    await server.said(/Ended at[^]*Press Ctrl-C|Press Ctrl-C[^]*Ended at/);
    assert.ok(read("whole.jsonl").length > 8e6);
    assert.ok((await traceIn(stalled)) === read("whole.jsonl"));
    assert.equal((await server.stop()).status, 0);
    forgotten.destroy();
  });
});
