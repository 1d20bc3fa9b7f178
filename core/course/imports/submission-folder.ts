/** A folder of programs, whose paths say whose they are and for which problem. */

import { counted } from '../../common/index.js';
import type { Author } from '../rows.js';
import type { Context, Format, Submission } from './format.js';
import { NOT_SOURCE, programsAmong } from './programs.js';
import { languageOf, stemOf, type Tree } from './tree.js';

/** Names that say nothing of who wrote a program. */
const GENERIC =
  /^(main|src|code|program|solutions?|answers?|submissions?|students|attempts|correct|wrong|accepted|rejected)$/i;
const ATTEMPT = /^(?:attempt|submission|try|version|v)?[-_ ]?(\d{1,3})$/i;
const ATTEMPT_SUFFIX = /^(.+?)[-_ ]+(?:attempt|try|version|v)[-_ ]?(\d{1,3})$/i;
/** As these two name what an instructor downloads. */
const MOODLE = /^(.+)_\d+_assignsubmission_(?:file|onlinetext)_?(.*)$/;
const CANVAS = /^[^_]+_(?:late_)?(\d+)_\d+_(.+?)(?:-\d+)?$/i;
const SEPARATORS = /[-_ ]+/g;

interface Reading extends Author {
  problem: string | null;
  order: number | null;
}

/** `ann_double` and `double-ann` are both `ann` and `double`. */
function splitAtProblem(part: string, context: Context): string[] {
  if (context.problemNamed(part)) return [part];
  const cuts = [...part.matchAll(SEPARATORS)].map(({ 0: gap, index }) => [
    part.slice(0, index),
    part.slice(index + gap.length),
  ]);
  const named = (side: number) => (cut: string[]) => context.problemNamed(cut[side] ?? '') !== undefined;
  return cuts.findLast(named(0)) ?? cuts.find(named(1)) ?? [part];
}

function partsOf(file: string): { parts: string[]; author?: Author } {
  let author: Author | undefined;
  const parts = [...file.split('/').slice(0, -1), stemOf(file)].flatMap((part) => {
    const [moodle, canvas, numbered] = [MOODLE, CANVAS, ATTEMPT_SUFFIX].map((pattern) => pattern.exec(part));
    if (moodle) author = { student: null, name: moodle[1] };
    else if (canvas) author = { student: canvas[1] ?? null };
    else return numbered ? numbered.slice(1) : [part];
    return (moodle ?? canvas)?.[2] || [];
  });
  return { parts, author };
}

/** `shared` holds the names that are in every path, such as that of a folder around them all. */
function readPath(file: string, shared: ReadonlySet<string>, context: Context): Reading {
  const { parts: whole, author } = partsOf(file);
  const parts = whole.some((part) => context.problemNamed(part))
    ? whole
    : whole.flatMap((part) => splitAtProblem(part, context));
  const problem = parts.find((part) => context.problemNamed(part)) ?? null;
  const rest = parts.filter((part) => !GENERIC.test(part) && !context.problemNamed(part));
  const own = rest.filter((part) => !shared.has(part));
  const student = author ? undefined : (own[0] ?? rest.at(-1));
  const attempt = own
    .slice(author ? 0 : 1)
    .flatMap((part) => ATTEMPT.exec(part)?.[1] ?? [])
    .at(-1);
  return {
    problem,
    ...(author ?? { student: student ?? null }),
    order: attempt === undefined ? null : Number(attempt),
  };
}

function submissions(tree: Tree, context: Context): Submission[] {
  const files = tree.files.filter((file) => languageOf(file));
  for (const file of tree.files) if (!languageOf(file)) context.skip(tree.label(file), NOT_SOURCE);
  const paths = files.map((file) => file.split('/').slice(0, -1));
  const shared = new Set(paths[0]?.filter((part, depth) => paths.every((path) => path[depth] === part)));
  context.read(tree.label(), counted(files.length, 'program'));

  const readings = files.map((file) => ({ file, ...readPath(file, shared, context) }));
  // Where no path names a problem, the folder's own name may.
  const around =
    readings.every(({ problem }) => problem === null) && context.problemNamed(tree.name) ? tree.name : null;
  return readings.flatMap(({ file, problem, ...rest }) =>
    programsAmong(tree, [file], problem ?? around, context).map((program) => ({ ...program, ...rest })),
  );
}

export const submissionFolder: Format = {
  id: 'submissions',
  name: 'a folder of submissions',
  recognises: ({ files }) => files.some(languageOf),
  submissions,
};
