import type { Loopback } from '../../bot/chat/testing/loopback.js';
import { print, printTable } from '../../bot/cli/output.js';
import type { Diagnosis } from '../../core/diagnosis/index.js';
import type { Store } from '../../core/store/index.js';
import { sum } from '../../sandboxes/collections.js';
import { median, percentile } from '../measure.js';
import { trueMasks } from './programs.js';
import type { Sample } from './service.js';
import { answersTo, type Evening, secondsTo } from './student.js';

const PARTS = 5;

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
    ['Refused, the queue being full', saying('too many people')],
    ["Apologies for Rung's own fault", saying('on my side')],
    ...tally(violations.map((text) => `Rejected by the platform: ${text}`)),
    ...tally(faults.map((text) => `Logged: ${text}`)),
  ]);
}

export function reportTimes(evenings: Evening[]): void {
  const row = (name: string, group: Evening[]) => {
    const times = (['mask', 'hint'] as const).map((what) => group.flatMap((each) => secondsTo(what, each) ?? []));
    const cells = times.flatMap((each) => [median(each), percentile(each, 0.95), Math.max(...each)]);
    return [name, times[1]?.length ?? 0, ...cells.map((seconds) => seconds.toFixed(1))];
  };
  const kinds = [...new Set(evenings.map(({ program }) => program.kind))];
  printTable([
    ['SECONDS', 'ANSWERED', 'MASK: MEDIAN', '95%', 'MOST', 'HINT: MEDIAN', '95%', 'MOST'],
    row('all', evenings),
    ...kinds.map((kind) =>
      row(
        kind,
        evenings.filter(({ program }) => program.kind === kind),
      ),
    ),
  ]);
}

/** Each program as the service read it is run again, now that the machine is quiet. */
export async function reportHints({ db }: Store, evenings: Evening[]): Promise<void> {
  const select = db.prepare<[string], { code: string; content: string }>(
    `SELECT code, content FROM submissions JOIN analyses ON submission_id = submissions.id
     JOIN students ON students.id = student_id WHERE name = ? ORDER BY submissions.id LIMIT 1`,
  );
  const served = evenings.flatMap(({ person, program }) =>
    select.all(person.id).map(({ code, content }) => ({ ...program, code, ...(JSON.parse(content) as Diagnosis) })),
  );
  const real = served.filter(({ kind }) => kind === 'real');
  printTable([
    ['SEARCH', 'REAL PROGRAMS', 'WITH A STEP TO SHOW'],
    ...[undefined, 'timed-out', 'skipped'].map((effort) => {
      const group = real.filter((each) => each.effort === effort);
      const hinted = group.filter(({ repair }) => repair && !repair.step.tooLarge);
      return [effort ?? 'whole', group.length, hinted.length];
    }),
  ]);
  const masks = await trueMasks(served);
  const wrong = served.flatMap((each, i) => (each.grade.mask === masks[i] ? [] : [{ ...each, quiet: masks[i] }]));
  print(`Of ${served.length} masks, ${wrong.length} differ from a quiet run's.`);
  for (const { problem, kind, grade, quiet } of wrong) print(`  ${problem.id}, ${kind}: ${grade.mask}, and ${quiet}`);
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
