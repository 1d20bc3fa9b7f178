/** Turns the log of `sandboxes/tracing.ts` into moments. A record that makes no sense is passed over. */
import { contains } from '../../program/index.js';
import type { Instrumented, Site } from './instrument.js';
import { type Moment, type Sighting, UNKNOWN_VALUE, type Values } from './trace.js';

/** Room for a short list. */
const MAX_VALUE_CHARS = 80;
const RECORD = /^([v@.+\-w])(\S+) (-?\d{1,10}) (.*)$/s;

function bounded(text: string): string {
  return text.length > MAX_VALUE_CHARS ? `${text.slice(0, MAX_VALUE_CHARS - 1)}…` : text;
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

  private usesUnknown({ moment, site, unknown }: Frame): boolean {
    return (
      unknown.length > 0 ||
      site.reads.some((name) => moment.values[name] === UNKNOWN_VALUE && !Object.hasOwn(moment.sizes, name))
    );
  }

  private finish(frame: Frame, event: string): void {
    const { moment, site, junk } = frame;
    const now = Object.entries(this.valuesOf(site.after, junk));
    const changed = now.filter(([name, value]) => moment.values[name] !== value);
    if (this.usesUnknown(frame)) for (const [name, value] of changed) junk.set(name, value);
    const after = Object.entries(this.valuesOf(site.after, junk));
    moment.changed = Object.fromEntries(after.filter(([name, value]) => moment.values[name] !== value));
    if (event !== '.') moment.held = event === '+';
  }

  private see(frame: Frame, id: number, text: string): void {
    const watch = this.probes.watches[id];
    if (!watch || text === '') return;
    const { start, end, isWanted, reads } = watch;
    const isJunk =
      frame.unknown.some((part) => contains(watch, part)) ||
      reads.some((name) => frame.moment.values[name] === UNKNOWN_VALUE && !Object.hasOwn(frame.moment.sizes, name));
    const sighting = { start, end, value: isJunk ? UNKNOWN_VALUE : bounded(text) };
    if (sighting.value === UNKNOWN_VALUE) frame.unknown.push(sighting);
    if (isWanted) frame.moment.watched.push(sighting);
    if (frame.site.returns === id) frame.moment.returned = sighting.value;
  }

  read(line: string): void {
    const [, event = '', key = '', number = '', rest = ''] = RECORD.exec(line) ?? [];
    const frame = this.frames.get(Number(number));
    const site = this.probes.sites[Number(key)];
    if (event === 'v') this.logged.set(key, { text: bounded(rest), size: Number(number) });
    else if (event === '@' && site) this.begin(site, Number(number), Math.max(0, Number(rest)) || 0);
    else if (event === 'w' && frame) this.see(frame, Number(key), rest);
    else if (event && frame && frame.site === site) this.finish(frame, event);
  }
}

export function readLog(log: string, probes: Instrumented): { moments: Moment[]; isFull: boolean } {
  const reader = new LogReader(probes);
  const lines = log.trimEnd().split('\n');
  for (const line of lines) reader.read(line);
  return { moments: reader.moments, isFull: lines.at(-1) === '!' };
}
