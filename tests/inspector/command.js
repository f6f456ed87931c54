// Runs `ckit` on files in a scratch folder.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "ckit-inspector-"));
const options = { cwd: folder, env: { ...process.env, BROWSER: "" } };
const children = [];
let files = 0;

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

export const pathOf = (name) => join(folder, name);
export const read = (name) => readFileSync(pathOf(name), "utf8");
export const example = (name) =>
  fileURLToPath(new URL(`../../examples/${name}/mission.yaml`, import.meta.url));

export function save(name, content) {
  writeFileSync(pathOf(name), content);
  return name;
}

/** A mission file, from what follows its first line or from an object. */
export function mission(content) {
  const text =
    typeof content === "string" ? `ckit: 1\n${content}` : JSON.stringify({ ckit: 1, ...content });
  return save(`mission${++files}.yaml`, text);
}

export function ckit(...args) {
  return spawnSync(process.env.CKIT, args, { ...options, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function succeed(...args) {
  const result = ckit(...args);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

const traces = new Map();

/** The text of a mission's full trace. */
export function traceOf(file) {
  if (!traces.has(file)) {
    succeed("run", file, "--trace", "latest.jsonl");
    traces.set(file, read("latest.jsonl"));
  }
  return traces.get(file);
}

export const eventsOf = (trace) => trace.trimEnd().split("\n").map(JSON.parse);
export const linesOf = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** The URL of a saved page that has these traces' texts in it. */
export function pageOf(...texts) {
  const page = `page${++files}.html`;
  succeed("view", ...texts.map((text, index) => save(`trace${index + 1}.jsonl`, text)), "-o", page);
  return `file://${pathOf(page)}`;
}

/** Starts a command that serves the page. `said` waits until it prints something on either stream. */
export async function serve(args, env = {}) {
  const child = spawn(process.env.CKIT, args, { ...options, env: { ...options.env, ...env } });
  const ended = once(child, "close");
  let [output, wake] = ["", () => {}];
  children.push(child);
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      wake();
    });
  async function said(pattern) {
    while (!pattern.test(output)) {
      const over = await Promise.race([ended, new Promise((resolve) => (wake = resolve))]);
      if (over) assert.match(output, pattern);
    }
    return pattern.exec(output);
  }
  async function stop(signal = "SIGINT") {
    child.kill(signal);
    const [status] = await ended;
    return { status, output };
  }
  return { url: (await said(/The inspector is at (\S+)\n/))[1], said, stop };
}

/** Ends whatever a failed test has left serving. */
export function stopAll() {
  for (const child of children.splice(0)) child.kill("SIGKILL");
}
