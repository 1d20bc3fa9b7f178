/** Searches for the likeliest edit scripts. */
import type { Hunk, ScriptState, Scripts } from './script.js';
import type { Vector } from './vectors.js';

/** A script so far. `guide` numbers the embedding that it follows, and `memory` is the decoder's. */
export interface Row {
  guide: number;
  state: ScriptState;
  memory: Vector | null;
}

/** For each row, the log probability of every next action, and the memory that goes with them. */
export type ScriptStep = (rows: readonly Row[]) => Promise<{ scores: Vector; memory: Vector }[]>;

export interface BeamOptions {
  /** Scripts that are followed, and that are returned, for each embedding. */
  width: number;
  /** The log probability below which a script is given up. */
  floor: number;
  /** Whether a symbol may be written at a position. */
  allows(symbol: number, at: number): boolean;
  stop?: (() => boolean) | undefined;
}

export interface Written {
  hunks: Hunk[];
  logProbability: number;
}

interface Draft extends Row {
  actions: number[];
  logProbability: number;
}

/** No longer script is learned from. */
export const MAX_ACTIONS = 100;
/** An action with a lower log probability than this is not followed. */
const LEAST_LIKELY = -9;

/** A script changes something, balances its brackets, and has one spelling: keep, then drop, then write. */
function isLegal(scripts: Scripts, { state, actions }: Draft, next: ScriptState, { allows }: BeamOptions): boolean {
  const [last, move] = [scripts.moveOf(state.action), scripts.moveOf(next.action)];
  const ends = next.cursor === scripts.symbols.length;
  if (move === 'write') return allows(next.action, state.cursor);
  if (move === 'drop') return last === 'keep' && !ends;
  return actions.length === 0 ? !ends : last !== 'keep' && (!ends || next.unclosed === 0);
}

function extensions(scripts: Scripts, draft: Draft, scores: Vector, memory: Vector, options: BeamOptions): Draft[] {
  const likely: number[] = [];
  for (let action = 0; action < scores.length; action++)
    if ((scores[action] as number) > LEAST_LIKELY) likely.push(action);
  return likely
    .map((action) => ({ state: scripts.after(draft.state, action), score: scores[action] as number }))
    .filter(({ state }) => isLegal(scripts, draft, state, options))
    .sort((a, b) => b.score - a.score)
    .slice(0, options.width + 1)
    .map(({ state, score }) => ({
      guide: draft.guide,
      state,
      memory,
      actions: [...draft.actions, state.action],
      logProbability: draft.logProbability + score,
    }));
}

const likeliest = (drafts: readonly Draft[], count: number): Draft[] =>
  drafts.toSorted((a, b) => b.logProbability - a.logProbability).slice(0, count);

/** For each of so many embeddings, its scripts, the likeliest first. All are decoded in one batch. */
export async function searchScripts(
  scripts: Scripts,
  step: ScriptStep,
  guides: number,
  options: BeamOptions,
): Promise<Written[][]> {
  const { width, floor, stop } = options;
  const isFinished = ({ state }: Draft): boolean => state.cursor === scripts.symbols.length;
  const finished = Array.from({ length: guides }, (): Draft[] => []);
  let open = finished.map(
    (_, guide): Draft => ({ guide, state: scripts.start, memory: null, actions: [], logProbability: 0 }),
  );
  for (let length = 0; length < MAX_ACTIONS && open.length > 0 && !stop?.(); length++) {
    const next = await step(open);
    const longer = next.flatMap(({ scores, memory }, i) =>
      extensions(scripts, open[i] as Draft, scores, memory, options),
    );
    open = finished.flatMap((done, guide) => {
      const own = longer.filter((draft) => draft.guide === guide);
      const best = likeliest([...done, ...own.filter(isFinished)], width);
      finished[guide] = best;
      const bar = best[width - 1]?.logProbability ?? floor;
      return likeliest(
        own.filter((draft) => !isFinished(draft) && draft.logProbability > bar),
        width,
      );
    });
  }
  return finished.map((done) =>
    done.map(({ actions, logProbability }) => ({ hunks: scripts.hunksOf(actions), logProbability })),
  );
}
