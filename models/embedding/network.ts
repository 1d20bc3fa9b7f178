/** Inference with a trained embedding model. Each of its parts is loaded when first used. */
import { type Device, integers, largestAt, openSession, type Session } from '../onnx.js';
import type { Shape } from './job.js';
import { joined, minus, rowsOf, type Vector } from './vectors.js';

export const PARTS = ['encoder', 'edit', 'decoder'] as const;
export type Part = (typeof PARTS)[number];

/** Reads one more symbol in each row, and gives each row's log probabilities for the next. */
type Step = (symbols: readonly number[]) => Promise<Vector[]>;

export class EditNetwork {
  private readonly sessions = new Map<Part, Session>();

  constructor(
    private readonly read: (part: Part) => Uint8Array,
    private readonly shape: Shape,
    private readonly preferred?: Device,
  ) {}

  async device(): Promise<Device> {
    return (await this.session('encoder')).device;
  }

  /** A program's vector. */
  async encode(symbols: readonly number[]): Promise<Vector> {
    const encoder = await this.session('encoder');
    return (await encoder.run<'vector'>({ symbols: integers(symbols, [symbols.length]) })).vector;
  }

  /** The embedding of each edit, from the vectors of its two programs. */
  async embed(edits: readonly [before: Vector, after: Vector][]): Promise<Vector[]> {
    const { width } = this.shape;
    const differences = { data: joined(edits.map(([a, b]) => minus(b, a))), shape: [edits.length, width] };
    return rowsOf((await (await this.session('edit')).run<'embeddings'>({ differences })).embeddings, width);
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
