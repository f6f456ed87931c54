// What changes over a run. Everything is kept in order of time, so that seeking is a search and
// never a replay.

/**
 * Something that holds from one time up to another, which is Infinity while it lasts.
 * @typedef {{from: number, to: number}} Span
 */

/**
 * How many of the ascending `times` are at or before `time`.
 * @param {number[]} times
 * @param {number} time
 */
export function countUpTo(times, time) {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @template T */
export class Series {
  /** @type {number[]} */ times = [];
  /** @type {T[]} */ values = [];

  /**
   * @param {number} time no earlier than the last
   * @param {T} value
   */
  add(time, value) {
    this.times.push(time);
    this.values.push(value);
  }

  /**
   * @param {number} time
   * @returns {T | undefined}
   */
  at(time) {
    return this.values[countUpTo(this.times, time) - 1];
  }
}

/**
 * Spans that are opened and closed by a key.
 * @template T
 */
export class Spans {
  /** @type {(T & Span)[]} */ all = [];
  /** @type {Map<unknown, T & Span>} */ open = new Map();

  /**
   * @param {unknown} key
   * @param {number} time
   * @param {T & object} content
   */
  begin(key, time, content) {
    const span = Object.assign(content, { from: time, to: Infinity });
    this.end(key, time);
    this.all.push(span);
    this.open.set(key, span);
    return span;
  }

  /**
   * @param {unknown} key
   * @param {number} time
   */
  end(key, time) {
    const span = this.open.get(key);
    if (span) span.to = time;
    this.open.delete(key);
    return span;
  }

  /**
   * @param {number} time
   * @param {(span: T) => boolean} [test]
   */
  endAll(time, test) {
    for (const [key, span] of this.open) if (!test || test(span)) this.end(key, time);
  }

  /** @param {number} time */
  at(time) {
    return this.all.filter((span) => span.from <= time && time < span.to);
  }
}

/**
 * The value that a map has for a key, which is made if it has none.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => NoInfer<V>} make
 */
export function entryOf(map, key, make) {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
