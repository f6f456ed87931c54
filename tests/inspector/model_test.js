// What the page works out from a trace, against what the kit itself says. It needs no browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { beliefsAt } from "../../adapters/inspector/page/beliefs.js";
import { readTraces } from "../../adapters/inspector/page/reader.js";
import { causingFacts } from "../../adapters/inspector/page/reasons.js";
import { Run } from "../../adapters/inspector/page/run.js";
import { eventsOf, example, linesOf, mission, save, traceOf } from "./command.js";

function runOf(...texts) {
  const { events, notices } = readTraces(texts.map((text, index) => ({ name: `t${index}`, text })));
  const run = new Run();
  for (const event of events) run.add(event);
  return { run, notices, events };
}

const BEGIN = { t: 0, event: "begin", format: 1 };

describe("the page's model", () => {
  it("notes when an agent forms a coalition of its members, and dissolves it", () => {
    const robot = { actions: { lift: { takes: "2s" } } };
    const site = { members: ["R1", "R2"], goals: [{ do: "lift", form: 2 }] };
    const { run } = runOf(traceOf(mission({ agents: { site, R1: robot, R2: robot } })));
    assert.deepEqual(
      run.agentsByName.get("site").incidents.map(({ text }) => text),
      ["formed a coalition of [R1, R2] for lift", "dissolved its coalition for lift"],
    );
  });

  it("merges every kind of fact as the kit does, and counts a shared member once", () => {
    const merges = "latest vote sum min max mean count any all own".split(" ");
    const facts = (number, truth) =>
      Object.fromEntries(
        merges.map((name) => [`${name}(k)`, /any|all/.test(name) ? truth : number]),
      );
    const asks = (at) => merges.map((name) => ({ at, agent: "top", ask: `${name}(k)` }));
    const trace = traceOf(
      mission({
        merge: Object.fromEntries(merges.map((name) => [name, name])),
        agents: {
          top: { members: ["left", "right"] },
          left: { members: ["A", "B"] },
          right: { members: ["B", "C"] },
          A: { facts: facts(10, true) },
          B: { facts: facts(9, false) },
          C: { facts: facts(2.5, true) },
        },
        script: [
          ...asks(1),
          { at: 2, agent: "A", tell: facts(9, false) },
          ...asks(3),
          { at: 4, agent: "C", leave: "right" },
          ...asks(5),
        ],
      }),
    );
    const { run, events } = runOf(trace);
    const answers = events.filter(({ event }) => event === "answer");
    assert.equal(answers.length, 30);
    for (const { t, ask, facts: told } of answers) {
      const belief = beliefsAt(run, run.agentNamed("top"), t).find(({ key }) => key === ask);
      assert.equal(Number(belief.value).toFixed(9), Number(told[ask]).toFixed(9), `${ask} at ${t}`);
    }
  });

  it("has the idleness and the messages that the summary has", () => {
    const { run, events } = runOf(traceOf(example("coalition")));
    const { world, messages } = events.at(-1);
    const times = Array.from({ length: 1800 }, (_, index) => (index + 0.5) / 10);
    const samples = times.map((time) => run.world.areaFigures(time, run.world.idleness(time)));
    assert.deepEqual(
      samples[0].map(({ name }) => name),
      ["all", "yard", "fence"],
    );
    samples[0].forEach(({ name }, area) => {
      const mean = samples.reduce((sum, figures) => sum + figures[area].mean, 0) / times.length;
      const worst = Math.max(...samples.map((figures) => figures[area].worst));
      assert.ok(Math.abs(mean - world.idleness[name].mean) < 0.05, `${name}: mean ${mean}`);
      assert.ok(Math.abs(worst - world.idleness[name].worst) < 0.15, `${name}: worst ${worst}`);
    });
    assert.equal(run.messages.times.length, messages.total);
    for (const [kind, sent] of run.kinds) assert.equal(sent.length, messages[kind], kind);
  });

  it("gets a graph's places and ways, and a grid's cells", () => {
    const graph = runOf(traceOf(example("coalition"))).run.world;
    assert.deepEqual([graph.isGrid, graph.xs.length, graph.ways.length], [false, 16, 17]);
    assert.deepEqual([graph.xs[4], graph.ys[4]], [60, 40]);
    save("yard.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n..@..\n");
    const grid = runOf(traceOf(mission("world: {map: yard.map}\nagents: {A: {}}\n"))).run.world;
    assert.equal(JSON.stringify([grid.isGrid, grid.runs]), "[true,[[0,0,5],[0,1,2],[3,1,2]]]");
  });

  it("names the facts in a goal's condition, and no others", () => {
    const { run } = runOf(
      traceOf(
        mission(`
agents:
  A:
    facts: {"fuel(A)": 10, "fuel(B)": 5, "near(A, dock)": true, fuel: 1, "low(fuel(A))": true, A: 1}
    goals: [{when: "fuel(A) < 30 and near(A, _) and not busy", do: refill}]
    actions: {refill: {takes: 1s}}`),
      ),
    );
    const facts = causingFacts(run, run.works[0].wanted).map(({ fact }) => fact);
    assert.deepEqual(facts.sort(), ["fuel(A)", "near(A, dock)"]);
  });

  it("has a killed host run on until it is missed, or starts again", () => {
    const host = (name, epoch, agent, ...events) =>
      linesOf([{ ...BEGIN, host: name, epoch }, { t: 0, event: "agent", agent }, ...events]);
    const summary = { t: 60, event: "summary" };
    const killed = host("field", 100, "R1", {
      t: 0.001,
      event: "joined",
      agent: "R1",
      group: "hq",
    });
    const missed = { t: 20, event: "contact", agent: "hq", contact: "lost", peer: "R1" };
    const base = host("base", 100, "hq", missed, summary);
    const conditions = (...traces) => {
      const { condition, incidents } = runOf(...traces).run.agentNamed("R1");
      assert.doesNotMatch(JSON.stringify(incidents), /joined/);
      return [10, 19.5, 25, 35].map((time) => condition.at(time) ?? "well");
    };
    assert.deepEqual(conditions(base, killed, host("field", 130, "R1", summary)), [
      "well",
      "well",
      "host stopped",
      "well",
    ]);
    assert.deepEqual(
      conditions(host("field", 119, "R1", summary), base, killed),
      Array(4).fill("well"),
    );
  });

  it("keeps apart ids that a float would not", () => {
    const wanted = (id) =>
      `{"t":0,"agent":"A","event":"wanted","task":"a","priority":0,"work":${id}}\n`;
    const { run } = runOf(
      linesOf([BEGIN]) + wanted("9007199254740992") + wanted("9007199254740993"),
    );
    assert.equal(run.works.length, 2);
  });

  it("leaves out damaged lines and says which, and ignores unknown events", () => {
    const lines = traceOf(example("coalition")).split("\n");
    const whole = runOf(lines.join("\n")).run;
    lines.splice(30, 0, "{oops", '{"t":0,"event":"choice","agent":7}', '{"t":0,"event":"new"}');
    const { run, notices } = runOf(lines.join("\n"));
    assert.deepEqual(notices, ["t0: 2 damaged lines are left out; the first is line 31."]);
    assert.equal(run.eventCount, whole.eventCount + 1);
  });

  it("survives any field of any kind of event being of the wrong type", () => {
    const events = eventsOf(traceOf(example("coalition")));
    const kinds = new Map(events.slice(1).map((event) => [event.event + event.note, event]));
    const spoilt = [...kinds.values()].flatMap((event) =>
      Object.keys(event).flatMap((field) =>
        [undefined, null, -1, "__proto__", [], [[]], {}].map((value) => ({
          ...event,
          [field]: value,
        })),
      ),
    );
    const { run, notices } = runOf(linesOf([...events, ...spoilt, events.at(-1)]));
    assert.match(notices[0], /damaged lines/);
    assert.ok(run.eventCount > events.length + spoilt.length / 2);
  });
});
