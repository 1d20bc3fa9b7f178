/** Cases for a course with few mends in its history, or none: its correct programs, each with a slip planted. */
import { hashOf, seededRandom } from '../../../common/index.js';
import { LEFT_OUT, referenceFilesOf } from '../../../diagnosis/index.js';
import { passesAll } from '../../../problem/index.js';
import { parseIfSound } from '../../../program/index.js';
import { plantSlips } from '../slips/index.js';
import type { Material } from '../trainer.js';
import { type Case, shuffled } from './cases.js';

/** In one program. More would be the rare kinds, and would teach that program rather than mistakes. */
const MAX_SLIPS = 16;
/** One program in this many is searched with no history, as those of a course's next problem will be. */
const ALONE_EVERY = 2;

function correctPrograms({ problem, history }: Material): Case[] {
  const own = history.filter(({ mask }) => passesAll(mask)).map(({ code, student }) => ({ code, student }));
  // One file of a reference would be searched beside the starter's others, and its mend would not pass.
  const reference =
    referenceFilesOf(problem).length === 1 ? [{ code: problem.reference, student: LEFT_OUT.reference }] : [];
  const programs = own.length > 0 ? own : reference;
  return programs.map(({ code, student }) => ({
    problem,
    author: student === null || own.length === 0 ? hashOf(code) : student,
    // A program with no name to it cannot be left out by itself.
    without: student ?? LEFT_OUT.history,
    code,
    mend: code,
    planted: true,
  }));
}

/** Up to `count`, spread over as many programs as there are. */
export function plantedCases(materials: readonly Material[], count: number, seed: number): Case[] {
  const programs = shuffled(materials.flatMap(correctPrograms), seed).slice(0, count);
  const [random, each] = [seededRandom(seed), Math.min(MAX_SLIPS, Math.ceil(count / programs.length))];
  const cases = programs.flatMap((correct, number) => {
    const program = parseIfSound(correct.problem.language, correct.code);
    const isAlone = number % ALONE_EVERY === 0 && correct.without !== LEFT_OUT.reference;
    const without = isAlone ? LEFT_OUT.history : correct.without;
    return (program ? plantSlips(program, random, each) : []).map(({ code }) => ({ ...correct, code, without }));
  });
  return shuffled(cases, seed).slice(0, count);
}
