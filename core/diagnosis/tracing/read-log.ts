/** Turns the log of `sandboxes/tracing.ts` into moments. A record that makes no sense is passed over. */
import { contains } from '../../program/index.js';
import type { Instrumented, Site } from './instrument.js';
import { type Moment, type Sighting, UNKNOWN_VALUE, type Values } from './trace.js';

/** Room for a short list. */
const MAX_VALUE_CHARS = 80;
/** A little more than the probes write. A program could write a log of its own. */
const MAX_LOG_CHARS = 270_000;
const RECORD = /^([v@.+\-w])(\S+) (-?\d{1,10}) (.*)$/s;

function bounded(text: string): string {
  return text.length > MAX_VALUE_CHARS ? `${text.slice(0, MAX_VALUE_CHARS - 1)}…` : text;
}

function asLetter(text: string): string {
  const code = Number(text);
  if (code === -1) return 'EOF';
  const isPrintable = code === 9 || code === 10 || (code >= 32 && code < 127);
  return isPrintable
    ? `'${JSON.stringify(String.fromCharCode(code)).slice(1, -1).replace('\\"', '"').replace("'", "\\'")}'`
    : text;
}

/** What is under way in one call. */
interface Frame {
  moment: Moment;
  site: Site;
  /** Expressions of this moment that read something unknown. */
  unknown: Sighting[];
  /** Variables that were worked out from something unknown, with the junk that they hold. */
  junk: Map<string, string>;
}

class LogReader {
  readonly moments: Moment[] = [];
  private readonly logged = new Map<string, { text: string; size: number }>();
  private readonly frames = new Map<number, Frame>();

  constructor(private readonly probes: Instrumented) {}

  private written(name: string, text: string): string {
    return bounded(this.probes.letters.includes(name) ? asLetter(text) : text);
  }

  private valuesOf(names: readonly string[], junk: Frame['junk']): Values {
    const known = names.flatMap((name) => {
      const text = this.logged.get(name)?.text;
      return text ? [[name, junk.get(name) === text ? UNKNOWN_VALUE : text]] : [];
    });
    return Object.fromEntries(known);
  }

  private begin(site: Site, depth: number, printed: number): void {
    const { kind, line, within, start, end, before, returns } = site;
    const junk = (kind !== 'call' && this.frames.get(depth)?.junk) || new Map();
    const sized = before.map((name) => [name, this.logged.get(name)?.size ?? -1] as const);
    const sizes = Object.fromEntries(sized.filter(([, size]) => size >= 0));
    const values = this.valuesOf(before, junk);
    const moment: Moment = { kind, line, within, start, end, depth, values, sizes, watched: [], printed };
    if (typeof returns === 'string') moment.returned = bounded(returns);
    this.moments.push(moment);
    this.frames.set(depth, { moment, site, unknown: [], junk });
  }

  /** The variables that a moment uses although they are unset. A string that is unset may be about to be read into. */
  private unsetIn({ moment: { values, sizes }, site }: Frame): string[] {
    return site.reads.filter((name) => values[name] === UNKNOWN_VALUE && !Object.hasOwn(sizes, name));
  }

  private finish(frame: Frame, event: string, printed: number): void {
    const { moment, site, junk } = frame;
    const now = Object.entries(this.valuesOf(site.after, junk));
    const changed = now.filter(([name, value]) => moment.values[name] !== value);
    if (frame.unknown.length > 0 || this.unsetIn(frame).length > 0)
      for (const [name, value] of changed) junk.set(name, value);
    const after = Object.entries(this.valuesOf(site.after, junk));
    moment.changed = Object.fromEntries(after.filter(([name, value]) => moment.values[name] !== value));
    moment.printedAfter = printed;
    if (event !== '.') moment.held = event === '+';
  }

  private see(frame: Frame, id: number, text: string): void {
    const watch = this.probes.watches[id];
    if (!watch || text === '') return;
    const { start, end, isWanted, reads, name } = watch;
    const isJunk =
      frame.unknown.some((part) => contains(watch, part)) || this.unsetIn(frame).some((unset) => reads.includes(unset));
    const sighting = { start, end, value: isJunk ? UNKNOWN_VALUE : this.written(name, text) };
    if (sighting.value === UNKNOWN_VALUE) frame.unknown.push(sighting);
    if (isWanted) frame.moment.watched.push(sighting);
    if (frame.site.returns === id) frame.moment.returned = sighting.value;
  }

  read(line: string): void {
    const [, event = '', key = '', number = '', rest = ''] = RECORD.exec(line) ?? [];
    const frame = this.frames.get(Number(number));
    const site = this.probes.sites[Number(key)];
    const printed = Math.max(0, Number(rest)) || 0;
    if (event === 'v') this.logged.set(key, { text: this.written(key, rest), size: Number(number) });
    else if (event === '@' && site) this.begin(site, Number(number), printed);
    else if (event === 'w' && frame) this.see(frame, Number(key), rest);
    else if (event && frame && frame.site === site) this.finish(frame, event, printed);
  }
}

export function readLog(log: string, probes: Instrumented): { moments: Moment[]; isFull: boolean } {
  const reader = new LogReader(probes);
  const lines = log.slice(0, MAX_LOG_CHARS).trimEnd().split('\n');
  for (const line of lines) reader.read(line);
  return { moments: reader.moments, isFull: lines.at(-1) === '!' };
}
