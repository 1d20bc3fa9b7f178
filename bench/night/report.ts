import type { Loopback } from '../../bot/chat/testing/loopback.js';
import { printTable } from '../../bot/cli/output.js';
import { sum } from '../../sandboxes/collections.js';
import { median, percentile } from '../measure.js';
import type { Sample } from './service.js';
import { answersTo, type Evening, secondsTo } from './student.js';

const PARTS = 5;
const IN_TIME_SECONDS = 30;

function tally(names: string[]): [string, number][] {
  return [...new Set(names)].map((name) => [name, names.filter((each) => each === name).length]);
}

export function reportDelivery(evenings: Evening[], { ackTimes, violations }: Loopback, faults: string[]): void {
  const acknowledged = ({ exchanges }: Evening) => exchanges.filter((each) => each.acknowledged()).length;
  const excess = (more: (evening: Evening) => number) => sum(evenings.map((each) => Math.max(0, more(each))));
  const answers = evenings.flatMap(answersTo);
  const saying = (words: string) => answers.filter(({ text }) => text.includes(words)).length;
  printTable([
    ['Students', evenings.length],
    ['Programs and clicks sent', sum(evenings.map(({ exchanges }) => exchanges.length))],
    ['Acknowledged', sum(evenings.map(acknowledged))],
    ['Slowest acknowledgement, ms', Math.max(...ackTimes).toFixed(0)],
    ['Acknowledged and never answered', excess((each) => acknowledged(each) - answersTo(each).length)],
    ['Answered twice', excess((each) => answersTo(each).length - each.exchanges.length)],
    ['Answered by direct message', answers.filter(({ via }) => via === 'dm').length],
    ['Refused, the queue being full', saying('too many people are waiting')],
    ["Apologies for Rung's own fault", saying('on my side')],
    ...tally(violations.map((text) => `Rejected by the platform: ${text}`)),
    ...tally(faults.map((text) => `Logged: ${text}`)),
  ]);
}

export function reportTimes(evenings: Evening[]): void {
  const row = (name: string, group: Evening[]) => {
    const times = (['mask', 'hint'] as const).map((what) => group.flatMap((each) => secondsTo(what, each) ?? []));
    const cells = times.flatMap((each) => [median(each), percentile(each, 0.95), Math.max(...each)]);
    const inTime = times[1]?.filter((seconds) => seconds < IN_TIME_SECONDS).length ?? 0;
    return [name, times[1]?.length ?? 0, ...cells.map((seconds) => seconds.toFixed(1)), inTime];
  };
  const kinds = [...new Set(evenings.map(({ program }) => program.kind))];
  printTable([
    ['SECONDS', 'ANSWERED', 'MASK: MEDIAN', '95%', 'MOST', 'HINT: MEDIAN', '95%', 'MOST', `IN ${IN_TIME_SECONDS} S`],
    row('all', evenings),
    ...kinds.map((kind) =>
      row(
        kind,
        evenings.filter(({ program }) => program.kind === kind),
      ),
    ),
  ]);
}

/** Each student has sent a program, and most a click too. */
export function reportCpu(students: number, seconds: Record<'others' | 'bench' | 'mainThread', number>): void {
  const each = (total: number) => (total / students).toFixed(3);
  printTable([
    ['CPU SECONDS', 'IN ALL', 'FOR EACH STUDENT'],
    ['Rung, its sandboxes and all else on the machine', seconds.others.toFixed(1), each(seconds.others)],
    ["  of which the service's main thread", seconds.mainThread.toFixed(1), each(seconds.mainThread)],
    ['The stand-in and the students', seconds.bench.toFixed(1), each(seconds.bench)],
  ]);
}

export function reportResources(before: Sample, during: Sample[], after: Sample): void {
  const keys = ['totalMiB', 'ownMiB', 'processes', 'openFiles', 'temporaryFiles'] as const;
  const row = (name: string, samples: Sample[]) => [
    name,
    Math.max(...samples.map(({ totalMiB }) => totalMiB)).toFixed(0),
    ...keys.map((key) => median(samples.map((sample) => sample[key])).toFixed(0)),
  ];
  const part = (n: number) => during.slice((n * during.length) / PARTS, ((n + 1) * during.length) / PARTS);
  printTable([
    ['', 'PEAK MiB', 'MEDIAN MiB', "NODE'S", 'PROCESSES', 'OPEN FILES', 'TEMPORARY FILES'],
    row('before', [before]),
    ...Array.from({ length: PARTS }, (_, n) => row(`part ${n + 1}`, part(n))),
    row('after', [after]),
  ]);
}
