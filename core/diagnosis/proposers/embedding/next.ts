/** The programs that are likeliest to give a wanted mask: past edits' embeddings, decoded on the student's program. */
import type { BankedEdit, BankedProgram } from '../../../../models/embedding/bank.js';
import { apart, type Vector } from '../../../../models/embedding/vectors.js';
import { differing, type Mask } from '../../../problem/index.js';
import type { Transcript } from '../../../program/index.js';
import type { EditModel } from './model.js';
import type { Move } from './retrieve.js';
import { decodeScripts, type Output } from './script.js';

/** A program that was written, and the past edit whose embedding led to it. */
export interface Next extends Output {
  past: BankedEdit;
}

/** For each wanted mask. */
const OUTPUTS = 10;
/** Past edits that are decoded, for all the masks together. A program of more symbols than this gets fewer. */
const DECODED = { edits: 16, symbols: 200 };
const BEAM = { width: 4, floor: -16 };

// These weights were chosen on held-out students, and the result is flat around them.
/** What counts against decoding a past edit. Distances are in units of the mean one from the student's program. */
const COST = { changedOtherwise: 0.3, missedTest: 0.1, missedMask: 0.7, start: 1.2, size: 1, noEffect: 3 };
/** What counts for an output. */
const MERIT = { logProbability: 0.12, similarity: 1.5, changedOtherwise: -0.1, sameMask: 0.4, neighbours: 2.5 };
/** How steeply a past program's say on an output's mask falls with its distance. */
const STEEPNESS = 20;

/** The tests that the edit gained, lost or left alone, where the move would not. */
function changedOtherwise({ mask, wanted }: Move, { before, after }: BankedEdit): number {
  const change = (from: Mask, to: Mask, test: number): number => Number(to[test]) - Number(from[test]);
  return [...mask].filter((_, test) => change(mask, wanted, test) !== change(before.mask, after.mask, test)).length;
}

/** A small edit of a program like the student's, which did to the tests what is wanted, is the likeliest to carry over. */
function costOf(move: Move, edit: BankedEdit, unit: number): number {
  const { before, after } = edit;
  const missed = differing(move.wanted, after.mask);
  return (
    COST.changedOtherwise * changedOtherwise(move, edit) +
    (missed > 0 ? COST.missedMask + COST.missedTest * missed : 0) +
    (COST.start * apart(move.vector, before.vector) + COST.size * apart(before.vector, after.vector)) / unit +
    (before.mask === after.mask ? COST.noEffect : 0)
  );
}

/** For each mask, its share among the past programs that are near a vector. */
function masksNear(programs: readonly BankedProgram[], vector: Vector, unit: number): Map<Mask, number> {
  const distances = programs.map((program) => apart(vector, program.vector) / unit);
  const least = Math.min(...distances);
  const weights = distances.map((distance) => Math.exp(STEEPNESS * (least - distance)));
  const total = weights.reduce((sum, weight) => sum + weight);
  const shares = new Map<Mask, number>();
  for (const [i, { mask }] of programs.entries())
    shares.set(mask, (shares.get(mask) ?? 0) + (weights[i] as number) / total);
  return shares;
}

/** For each wanted mask, up to ten different programs, the best first. Nothing is run. */
export async function nextPrograms(
  model: EditModel,
  own: Transcript,
  mask: Mask,
  wanted: readonly Mask[],
  stop?: () => boolean,
): Promise<Next[][]> {
  const vector = await model.network.encode(model.spelling.encode(own));
  const programs = [...new Set(model.edits.flatMap(({ before, after }) => [before, after]))];
  const unit = programs.reduce((sum, program) => sum + apart(vector, program.vector), 0) / programs.length || 1;
  const count = Math.ceil((DECODED.edits * Math.min(1, DECODED.symbols / own.symbols.length)) / wanted.length);
  const moves = wanted.map((goal) => {
    const move = { vector, mask, wanted: goal };
    const costs = model.edits.map((edit) => ({ edit, cost: costOf(move, edit, unit) }));
    return {
      move,
      chosen: costs
        .sort((a, b) => a.cost - b.cost)
        .slice(0, count)
        .map(({ edit }) => edit),
    };
  });
  const guides = [...new Set(moves.flatMap(({ chosen }) => chosen))];
  if (guides.length === 0) return wanted.map(() => []);
  const decoded = await decodeScripts(
    model,
    own,
    guides.map(({ embedding }) => embedding),
    { ...BEAM, stop },
  );
  const outputs = new Set(decoded.flat().map(({ output }) => output));
  const near = new Map([...outputs].map((output) => [output, masksNear(programs, output.vector, unit)]));

  return moves.map(({ move, chosen }) => {
    const ranked = chosen.flatMap((past) =>
      (decoded[guides.indexOf(past)] ?? []).map(({ output, logProbability, similarity }) => ({
        output,
        past,
        merit:
          MERIT.logProbability * logProbability +
          MERIT.similarity * similarity +
          MERIT.changedOtherwise * changedOtherwise(move, past) +
          MERIT.sameMask * Number(past.after.mask === move.wanted) +
          MERIT.neighbours * (near.get(output)?.get(move.wanted) ?? 0),
      })),
    );
    return ranked
      .sort((a, b) => b.merit - a.merit)
      .filter(({ output }, i) => ranked.findIndex((each) => each.output === output) === i)
      .slice(0, OUTPUTS)
      .map(({ output, past }) => ({ ...output, past }));
  });
}
