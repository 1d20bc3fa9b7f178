/** How often a real program comes back from a chat message, after each thing that people do to one. Nothing is run. */
import { print, printTable } from '../bot/cli/output.js';
import { InputError, unixLines } from '../core/common/index.js';
import { readCourse, Trial } from '../core/course/index.js';
import { type Listing, requireProblem } from '../core/problem/index.js';
import { essence, loadLanguage, parseIfSound } from '../core/program/index.js';
import { readMessage, tidyCode } from '../core/tutor/index.js';
import { MANGLINGS, type Mangling, type Sent } from './manglings.js';
import { median } from './measure.js';
import { readRows, writeRows } from './rows.js';

interface Reading {
  mangling: string;
  message: string;
  code: string;
  /** `same` differs only in comments and layout. `lost` is any other program, the wrong problem or a wrong note. */
  result: 'exact' | 'same' | 'lost';
}

/** With its margins or special spaces, the larger is near the limit of a program's size. */
const SIZES = [4000, 40_000];

const trimmed = (code: string): string => code.replace(/[ \t]+$/gm, '').replace(/^\n+|\n+$/g, '');

/** Null if the mangling does nothing to this program. */
export function readBack({ name, damage, wrap }: Mangling, sent: Sent, problems: readonly Listing[]): Reading | null {
  const damaged = damage?.(sent.code, sent.language) ?? sent.code;
  if (damage && damaged === sent.code) return null;
  const message = wrap({ ...sent, code: damaged });
  const { naming, code: found } = readMessage(message, problems);
  const { code, notes } = tidyCode(found ?? '', sent.language);
  const isNamed = naming.kind === 'named' && naming.problem.id === sent.id;
  const isSame = (a: string, b: string) => essence(a, sent.language) === essence(b, sent.language);
  const isTold = damage ? notes.length > 0 || isSame(damaged, sent.code) : notes.length === 0;
  const exact = trimmed(code) === trimmed(sent.code);
  const result = !isNamed || !isTold ? 'lost' : exact ? 'exact' : isSame(code, sent.code) ? 'same' : 'lost';
  return { mangling: name, message, code, result };
}

function rowOf(name: string, readings: readonly Reading[]): (string | number)[] {
  const count = (result: Reading['result']) => readings.filter((reading) => reading.result === result).length;
  return [name, readings.length, count('exact'), count('same'), count('lost')];
}

/** The programs one after another, up to `chars`. Each way of sending them is timed, in milliseconds of CPU. */
function timesAt(chars: number, programs: readonly Sent[], problems: readonly Listing[]): (string | number)[] {
  const joined = programs.map(({ code }) => code).join('\n');
  const sent = { ...(programs[0] as Sent), code: joined.slice(0, joined.lastIndexOf('\n', chars)) };
  const times = MANGLINGS.map(({ damage, wrap }) => {
    const message = wrap({ ...sent, code: damage?.(sent.code, sent.language) ?? sent.code });
    const started = process.cpuUsage();
    tidyCode(readMessage(message, problems).code ?? '', sent.language);
    return process.cpuUsage(started).user / 1000;
  });
  return [sent.code.length, median(times).toFixed(1), Math.max(...times).toFixed(1)];
}

interface Flags {
  course: string;
  limit?: number;
  out?: string;
}

export async function runPastes(path: string, { course, limit, out }: Flags): Promise<void> {
  // With no functions listed, the problem can be known only from its id.
  const problems = readCourse(course, { problems: [], history: false }).problems.map(
    ({ id, aliases, title, language }) => ({ id, aliases, title, language, functions: [] }),
  );
  for (const { language } of problems) await loadLanguage(language);
  const programs = readRows(path, Trial.pick({ problem: true, code: true }))
    .slice(0, limit)
    .map(({ problem, code }) => {
      const { id, language } = requireProblem(problems, problem);
      return {
        id,
        language,
        code: unixLines(code)
          .replace(/^\s*\n/, '')
          .trimEnd(),
      };
    })
    .filter(({ code, language }) => code !== '' && parseIfSound(language, code));
  if (programs.length === 0) throw new InputError(`No program of ${path} parses.`);
  const readings = MANGLINGS.map((each) => programs.flatMap((sent) => readBack(each, sent, problems) ?? []));

  const touched = programs.filter(({ code, language }) => tidyCode(code, language).code !== code);
  print(`${programs.length} programs parse. Tidying changes ${touched.length} of them as they are.`);
  printTable([
    ['SENT WITH', 'MESSAGES', 'EXACT', 'SAME TOKENS', 'LOST'],
    ...MANGLINGS.map(({ name }, i) => rowOf(name, readings[i] ?? [])),
    rowOf('all', readings.flat()),
  ]);
  printTable([['CHARACTERS', 'MEDIAN MS', 'MOST MS'], ...SIZES.map((chars) => timesAt(chars, programs, problems))]);
  const inexact = readings.flat().filter(({ result }) => result !== 'exact');
  if (out) writeRows(out, inexact);
}
