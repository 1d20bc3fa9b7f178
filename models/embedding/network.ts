/** Inference with a trained embedding model. Each of its parts is loaded when first used. */
import { LRUCache } from 'lru-cache';
import { type Device, integers, largestAt, openSession, type Session } from '../onnx.js';
import type { ScriptStep } from './beam.js';
import type { Shape } from './job.js';
import type { Scripts } from './script.js';
import { joined, minus, plus, rowsOf, type Vector } from './vectors.js';
import { windowsOf } from './windows.js';

export const PARTS = ['encoder', 'edit', 'decoder'] as const;
export const SCRIPT_PARTS = ['marker', 'script'] as const;
export type Part = (typeof PARTS)[number] | (typeof SCRIPT_PARTS)[number];

/** The length that T5 is pretrained on. */
export const T5_LENGTH = 512;
/** Enough for the candidates of a long program, which share all their windows but one. */
const KEPT_WINDOWS = 48;

type Reading = Record<'vector' | 'states', Vector>;

/** Reads one more symbol in each row, and gives each row's log probabilities for the next. */
type Step = (symbols: readonly number[]) => Promise<Vector[]>;

export class EditNetwork {
  private readonly sessions = new Map<Part, Session>();
  private readonly readings = new LRUCache<string, Reading>({ max: KEPT_WINDOWS });

  constructor(
    private readonly read: (part: Part) => Uint8Array,
    private readonly shape: Shape,
    private readonly preferred?: Device,
  ) {}

  async device(): Promise<Device> {
    return (await this.session('encoder')).device;
  }

  get writesScripts(): boolean {
    return this.shape.script !== undefined;
  }

  /** A program's vector. */
  async encode(symbols: readonly number[]): Promise<Vector> {
    const windows = this.windows(symbols);
    const length = windows.reduce((sum, window) => sum + window.length, 0);
    const shares: Vector[] = [];
    for (const window of windows) {
      shares.push((await this.reading(window)).vector.map((value) => value * (window.length / length)));
    }
    return shares.reduce(plus);
  }

  /** The embedding of each edit, from the vectors of its two programs. */
  async embed(edits: readonly [before: Vector, after: Vector][]): Promise<Vector[]> {
    return rowsOf((await this.embedding(edits)).embeddings, this.shape.width);
  }

  /** For each edit, how likely it is to mend each of the mistakes that were learned. Not in the first release's models. */
  async causesOf(edits: readonly [before: Vector, after: Vector][]): Promise<Vector[]> {
    const { causes } = await this.embedding(edits);
    return rowsOf(causes, causes.length / edits.length);
  }

  /** The script decoder, set to edit one program by each of the embeddings. Only if `writesScripts`. */
  async scripting({ symbols, depths }: Scripts, guides: readonly Vector[]): Promise<ScriptStep> {
    const { width, script } = this.shape;
    const { marks: markSize, memory: size } = script as NonNullable<Shape['script']>;
    const read: Vector[] = [];
    for (const window of this.windows(symbols)) read.push((await this.reading(window)).states);
    const states = { data: joined(read.flatMap((each) => rowsOf(each, width))), shape: [symbols.length, width] };
    const embeddings = { data: joined(guides), shape: [guides.length, width] };
    const { marks } = await (await this.session('marker')).run<'marks'>({ states, embeddings });
    const fixed = {
      states,
      embeddings,
      marks: { data: marks, shape: [guides.length, symbols.length, markSize] },
      depths: integers(depths, [depths.length]),
    };
    const [decoder, blank] = [await this.session('script'), new Float32Array(2 * size)];
    return async (rows) => {
      const numbers = rows.flatMap(({ guide, state }) => [guide, state.action, state.cursor, state.unclosed]);
      const { next, memory_after } = await decoder.run<'next' | 'memory_after'>({
        ...fixed,
        rows: integers(numbers, [rows.length, 4]),
        memory: { data: joined(rows.map(({ memory }) => memory ?? blank)), shape: [rows.length, 2, size] },
      });
      const memories = rowsOf(memory_after, 2 * size);
      return rowsOf(next, next.length / rows.length).map((scores, i) => ({ scores, memory: memories[i] as Vector }));
    };
  }

  /** The program that each vector stands for, greedily and in one batch. A row is cut short at `limit` or on `stop`. */
  async decode(vectors: readonly Vector[], limit: number, stop: () => boolean = () => false): Promise<number[][]> {
    const { start, end } = this.shape;
    const step = await this.decoding(vectors);
    const rows = vectors.map(() => [start]);
    const isOpen = (row: number[]): boolean => row.length === 1 || row.at(-1) !== end;
    for (let length = 0; length < limit && rows.some(isOpen) && !stop(); length++) {
      const next = await step(rows.map((row) => row.at(-1) as number));
      for (const [i, row] of rows.entries()) if (isOpen(row)) row.push(largestAt(next[i] as Vector));
    }
    return rows.map((row) => row.slice(1));
  }

  /** The log probability of each symbol, if the decoder had written those before it. */
  async rate(vector: Vector, symbols: readonly number[]): Promise<number[]> {
    const step = await this.decoding([vector]);
    const rated: number[] = [];
    for (const [i, symbol] of symbols.entries()) {
      const [next] = await step([symbols[i - 1] ?? this.shape.start]);
      rated.push(next?.[symbol] as number);
    }
    return rated;
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
  }

  private windows(symbols: readonly number[]): number[][] {
    const { window } = this.shape;
    return window ? windowsOf(symbols, window) : [symbols.slice(0, T5_LENGTH)];
  }

  private async reading(window: readonly number[]): Promise<Reading> {
    const [encoder, key] = [await this.session('encoder'), window.join()];
    const reading =
      this.readings.get(key) ?? (await encoder.run<keyof Reading>({ symbols: integers(window, [window.length]) }));
    this.readings.set(key, reading);
    return reading;
  }

  private async embedding(edits: readonly [Vector, Vector][]): Promise<Record<'embeddings' | 'causes', Vector>> {
    const differences = { data: joined(edits.map(([a, b]) => minus(b, a))), shape: [edits.length, this.shape.width] };
    return (await this.session('edit')).run({ differences });
  }

  /** The keys and values of the symbols so far are kept, so a step reads only the newest. */
  private async decoding(from: readonly Vector[]): Promise<Step> {
    const { width, layers, heads, headSize } = this.shape;
    const [decoder, rows] = [await this.session('decoder'), from.length];
    const vectors = { data: joined(from), shape: [rows, width] };
    let cache: Vector = new Float32Array();
    let length = 0;
    return async (symbols) => {
      const { next, cache_after } = await decoder.run<'next' | 'cache_after'>({
        symbols: integers(symbols, [rows]),
        vectors,
        cache: { data: cache, shape: [layers, 2, rows, heads, length++, headSize] },
      });
      cache = cache_after;
      return rowsOf(next, next.length / rows);
    };
  }

  private async session(part: Part): Promise<Session> {
    const session = this.sessions.get(part) ?? (await openSession(this.read(part), this.preferred));
    this.sessions.set(part, session);
    return session;
  }
}
