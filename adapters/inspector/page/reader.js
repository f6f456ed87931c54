// Turns the text of traces into one list of events on one clock.

/** @typedef {number | string} Id a string where a number would lose digits */
/** @typedef {boolean | number | string | unknown[]} Value */
/** @typedef {{name: string, idle?: boolean, preferred?: boolean, price?: number, displaces?: number}} Candidate */

/**
 * A line of a trace, as docs/trace.md describes it. Which fields it has depends on `event`.
 * @typedef {{t: number, event: string, agent: string, task: string, priority: number, work: Id,
 *   id: Id, role: string, parent?: Id, cause?: Id, reason?: string, outcome?: string,
 *   issuer?: string, to: string, from: string, kind: string, group: string, host?: string,
 *   epoch?: number, format?: number, fact: string, value?: Value, result?: Value, stamp?: Id,
 *   merge: string, pattern: string, watch: string, test?: string, via?: string, when?: string,
 *   actuator?: string, price?: Value, min: Value, max: Value, slots?: number, share?: number[],
 *   candidates?: Candidate[], taken: number, rule: string, owned?: boolean, goal?: boolean,
 *   desire?: boolean, prefer?: boolean, reserve?: boolean, to_role?: boolean, note: string,
 *   detail?: any, peer: string, contact: string, fault: string, peer_host?: string,
 *   by?: Value}} TraceEvent
 */

/**
 * The trace of one start of one host.
 * @typedef {{name: string, begin: TraceEvent, events: TraceEvent[]}} Source
 */

export const FORMAT = 1;

const LONG_ID = /"(work|id|parent|cause|stamp)":(-?\d{16,})(?=[,}])/g;
const NAMES = new Set("agent task role fact group reason pattern watch host".split(" "));

/** What an event cannot do without. The page ignores what else may be wrong with other kinds. */
const REQUIRED = new Map(
  Object.entries({
    "agent agent_gone unhook unwatch": ["agent"],
    "role role_gone": ["agent", "role"],
    "joined join_refused left": ["agent", "group"],
    "team offer withdrawn": ["agent", "task"],
    "fact belief": ["agent", "fact"],
    merge: ["fact", "merge"],
    contact: ["agent", "contact", "peer"],
    fault: ["fault", "host"],
    hook: ["agent", "pattern"],
    watch: ["agent", "watch"],
    message: ["agent", "to", "kind"],
    "formed dissolved": ["agent", "task"],
    "wanted waiting choice issued reported started ended share progress stopping": [
      "agent",
      "task",
    ],
  }).flatMap(([kinds, fields]) => kinds.split(" ").map((kind) => [kind, fields])),
);

/** @param {any} event */
function isSound(event) {
  if (!Number.isFinite(event?.t) || event.t < 0 || typeof event.event !== "string") return false;
  const required = REQUIRED.get(event.event);
  if (!required) return true;
  if (required.some((field) => typeof event[field] !== "string")) return false;
  for (const field in event) if (typeof event[field] !== "string" && NAMES.has(field)) return false;
  const candidates = event.candidates ?? [];
  return Array.isArray(candidates) && candidates.every((one) => typeof one?.name === "string");
}

/** @param {string} line */
function parseLine(line) {
  try {
    const event = JSON.parse(line);
    return isSound(event) ? event : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} text
 * @returns {(TraceEvent | null | undefined)[]} null for a blank line, nothing for a damaged one
 */
export function parseLines(text) {
  const lines = text.replace(LONG_ID, '"$1":"$2"').split("\n");
  return lines.map((line) => parseLine(line) ?? (line.trim() ? undefined : null));
}

/**
 * Reads a file, which holds several traces if they were joined with `cat`.
 * @param {string} name
 * @param {string} text
 * @param {string[]} notices gets what the reader should know
 * @returns {Source[]}
 */
function readFile(name, text, notices) {
  const lines = parseLines(text.trimEnd());
  /** @type {Source[]} */ const sources = [];
  /** @type {number[]} */ const damaged = [];
  lines.forEach((event, index) => {
    if (event?.event === "begin") {
      if (event.format !== FORMAT)
        throw new Error(
          `${name}, line ${index + 1}: the trace has format ${event.format}, and this page ` +
            `reads only format ${FORMAT}. View it with the release of ckit that saved it.`,
        );
      sources.push({ name, begin: event, events: [] });
    } else if (event && sources.length > 0) sources[sources.length - 1].events.push(event);
    else if (event !== null) damaged.push(index + 1);
  });
  if (sources.length === 0) throw new Error(`${name} is not a trace: it has no “begin” line.`);
  if (damaged.at(-1) === lines.length)
    notices.push(`${name} is cut off in line ${damaged.pop()}, and is shown up to there.`);
  else if (sources.at(-1)?.events.at(-1)?.event !== "summary")
    notices.push(`${name} has no summary: its run was killed, or had not ended.`);
  if (damaged.length === 1)
    notices.push(`${name}: line ${damaged[0]} is damaged, and is left out.`);
  if (damaged.length > 1)
    notices.push(
      `${name}: ${damaged.length} damaged lines are left out; the first is line ${damaged[0]}.`,
    );
  return sources;
}

/**
 * Moves each source's events onto the clock of the host that began first.
 * @param {Source[]} sources
 * @param {string[]} notices
 */
function alignClocks(sources, notices) {
  const epochs = sources.map((source) => Number(source.begin.epoch));
  if (!epochs.every(Number.isFinite)) {
    notices.push("These traces share no clock, as not all are from real hosts: each begins at 0.");
    return;
  }
  const first = Math.min(...epochs);
  sources.forEach((source, index) => {
    const offset = Math.round((epochs[index] - first) * 1e6) / 1e6;
    for (const event of source.events) event.t += offset;
  });
}

/**
 * A host that was killed may have run on long after its last line. Its end is put where another
 * first misses one of its agents, or where it starts again.
 * @param {Source} source
 * @param {Source[]} sources
 */
function endOf({ events }, sources) {
  const last = events.at(-1);
  if (!last || last.event === "summary") return last?.t;
  const names = new Set(events.filter(({ event }) => event === "agent").map(({ agent }) => agent));
  /** @param {TraceEvent} sign */
  const showsEnd = ({ t, event, agent, contact, peer }) =>
    t > last.t && (event === "agent" ? names.has(agent) : contact === "lost" && names.has(peer));
  const times = sources.flatMap((other) => other.events.find(showsEnd)?.t ?? []);
  return times.length > 0 ? Math.min(...times) : last.t;
}

/**
 * A host that stops takes its agents with it, though its trace cannot say so.
 * @param {Source} source
 * @param {Source[]} sources
 * @param {number} end of the whole run
 * @returns {TraceEvent[]}
 */
function farewells(source, sources, end) {
  const t = endOf(source, sources) ?? end;
  const agents = t < end - 1 ? source.events.filter((event) => event.event === "agent") : [];
  return agents.map((event) => ({ ...event, t, event: "trace ended" }));
}

/**
 * @param {{name: string, text: string}[]} files
 * @throws {Error} for a file that is no trace in this format
 */
export function readTraces(files) {
  /** @type {string[]} */ const notices = [];
  const sources = files.flatMap((file) => readFile(file.name, file.text, notices));
  if (sources.length > 1) alignClocks(sources, notices);
  for (const { begin, events } of sources)
    for (const event of events) if (event.event === "agent") event.host ??= begin.host;
  const end = Math.max(0, ...sources.map((source) => source.events.at(-1)?.t ?? 0));
  // A farewell goes before a restart at the same time, whatever the order of the files.
  sources.sort((a, b) => Number(a.begin.epoch) - Number(b.begin.epoch) || 0);
  const events = sources.flatMap((one) => one.events.concat(farewells(one, sources, end)));
  return { events: events.sort((a, b) => a.t - b.t), notices };
}
