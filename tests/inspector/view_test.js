// `ckit view` on files that are good, damaged and wrong.

import assert from "node:assert/strict";
import { closeSync, ftruncateSync, openSync } from "node:fs";
import { describe, it } from "node:test";
import { ckit, example, pathOf, read, save, succeed, traceOf } from "./command.js";

function assertRefused(args, message, status = 2) {
  const result = ckit("view", ...args);
  assert.match(result.stderr, message);
  assert.equal(result.status, status);
}

describe("ckit view", () => {
  const trace = () => traceOf(example("coalition"));

  it("refuses a format that it does not know, and leaves an earlier page alone", () => {
    save("kept.html", "kept");
    assertRefused(
      [save("future.jsonl", trace().replace('"format":1', '"format":7')), "-o", "kept.html"],
      /^future.jsonl:1:1: the trace has format 7, and this release reads only format 1; /,
    );
    assert.equal(read("kept.html"), "kept");
  });

  it("says what is wrong with a file that is no trace", () => {
    assertRefused([example("coalition")], /mission.yaml:1:1: this is not a trace.*--trace FILE/);
    assertRefused([save("empty", "")], /^empty:1:1: this is not a trace/);
    assertRefused(["."], /^\.: cannot read the trace: Is a directory/);
    assertRefused(["no\x1b[2Jfile"], /^no\\u001b\[2Jfile: cannot read the trace: No such file/);
    assertRefused([], /a trace/);
  });

  it("refuses a trace past the limit", () => {
    const file = openSync(pathOf(save("huge.jsonl", trace())), "r+");
    ftruncateSync(file, 2 ** 28 + 1);
    closeSync(file);
    assertRefused(["huge.jsonl", "-o", "huge.html"], /^huge.jsonl: a page takes at most 256 MiB/);
  });

  it("does not write over a trace, and says when it cannot write", () => {
    assertRefused([save("a.jsonl", trace()), "-o", "./a.jsonl"], /would overwrite a trace/);
    assert.equal(read("a.jsonl"), trace());
    assertRefused(["a.jsonl", "-o", "/dev/full"], /cannot write \/dev\/full: No space left/, 1);
  });

  it("warns of a trace that is cut off, and of no other", () => {
    const cut = `${trace().split("\n", 99).join("\n")}\n{"t":0.0`;
    const warningOf = (text) => succeed("view", save("b.jsonl", text), "-o", "b.html").stderr;
    assert.match(warningOf(cut), /^b.jsonl:100:1: warning: the trace is cut off in this line/);
    assert.equal(warningOf(trace().trimEnd()), "");
  });

  it("gives away no folder's name", () => {
    succeed("view", pathOf(save("c.jsonl", trace())), "-o", "c.html");
    assert.ok(read("c.html").includes('"c.jsonl"') && !read("c.html").includes(pathOf("")));
  });
});
