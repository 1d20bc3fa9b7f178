/** Whether what was seen to happen bears out a mistake that the shape of a step suggests. */
import { gained } from '../../problem/index.js';
import { contains, type Node } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { lineOf } from '../evidence/clue.js';
import { exampleOf } from '../showing/example.js';
import type { Moment, Recording } from '../tracing/trace.js';
import type { Difference, Revised } from './differences.js';
import type { Filled } from './explanation.js';

/** Where the runs with and without the step must part, for a mistake that is about a number of passes. */
const PARTINGS: Record<string, string> = {
  'loop-stops-early': 'loop-ends',
  'range-stops-early': 'loop-ends',
  'loop-runs-on': 'loop-goes-on',
};

/** The step was seen to do some good by itself, and not only as part of a longer fix. */
export function wasSeenToHelp(diagnosis: Diagnosis): boolean {
  const [was, is] = [diagnosis.grade.mask, diagnosis.repair?.step.mask];
  return exampleOf(diagnosis)?.afterStep !== undefined || (!!was && !!is && gained(was, is).length > 0);
}

export function contradicts(seen: Filled, { cause }: Filled): boolean {
  return Object.hasOwn(PARTINGS, cause) && PARTINGS[cause] !== seen.cause;
}

function valueIn({ watched, values }: Moment, node: Node): string | undefined {
  const seen = watched.find(({ start, end }) => start === node.start && end === node.end)?.value;
  return seen ?? (Object.hasOwn(values, node.text) ? values[node.text] : node.text || undefined);
}

/** Of several comparisons that a step changes, one that met a tie in the run comes first, or else one that ran. */
export function ledByRun(step: Revised, { moments }: Recording): Revised {
  const weight = ({ before }: Difference): number => {
    const runs = before ? moments.filter((moment) => moment.kind !== 'call' && contains(moment, before)) : [];
    const [left, , right] = before?.parent?.children ?? [];
    const isTie = (moment: Moment): boolean =>
      !!left && !!right && valueIn(moment, left) !== undefined && valueIn(moment, left) === valueIn(moment, right);
    return Number(runs.length > 0) + Number(runs.some(isTie));
  };
  const isOfBorders = step.differences.every(({ before }) => /^[<>]=?$/.test(before?.text ?? ''));
  if (!isOfBorders) return step;
  const differences = step.differences.toSorted((a, b) => weight(b) - weight(a));
  const first = differences[0]?.before;
  return first ? { ...step, differences, line: lineOf(step.before, first) } : step;
}
