/** Reads the upload form and the editor, as they are sent. */
import { FORMAT_IDS, InputError, inField, unixLines } from '../../core/common/index.js';
import { type Edit, FILE_ROLES, TEST_KINDS, type UploadContent } from '../../core/course/index.js';
import { readChoice } from '../../core/tutor/index.js';
import { LANGUAGES } from '../../sandboxes/sandbox.js';
import type { Typed } from './views/form.js';

/** More than the editor lists, and than anyone adds by hand. */
const MAX_ROWS = 1000;

/** What becomes of past attempts: those in the files, and those that are stored. */
export const HISTORY_CHOICES = {
  add: { label: 'Add those in the files', history: true, drop: undefined },
  none: { label: 'Read only the problems', history: false, drop: undefined },
  replace: { label: 'Drop those no longer in the files', history: true, drop: 'own' },
  drop: { label: 'Drop all stored ones, then add', history: true, drop: 'all' },
  clear: { label: 'Drop all stored ones, add none', history: false, drop: 'all' },
} as const;
const HISTORY_NAMES = Object.keys(HISTORY_CHOICES) as (keyof typeof HISTORY_CHOICES)[];

/** Followed by a problem's id, it names the field that says whether that is the stored problem. */
export const ANSWER = 'answer:';

type Settings = Pick<UploadContent, 'options' | 'choices'>;

const itemsOf = (typed = ''): string[] => typed.split(',').flatMap((item) => item.trim() || []);

function readMapping(item: string): [string, string] {
  const [, name, id] = /^(.+)=(.+)$/.exec(item) ?? [];
  if (!name || !id) throw new InputError("Give the files' name for a problem and its id, such as 13=double.");
  return [name.trim(), id.trim()];
}

export function readSettings(typed: Typed): Settings {
  const chosen = <T extends string>(name: string, among: readonly T[]): T | undefined => {
    const value = typed[name];
    return value === undefined ? undefined : inField(name, () => readChoice(among, value));
  };
  const answered = (answer: string) =>
    Object.keys(typed).flatMap((name) =>
      name.startsWith(ANSWER) && typed[name] === answer ? name.slice(ANSWER.length) : [],
    );
  const { history, drop } = HISTORY_CHOICES[chosen('history', HISTORY_NAMES) ?? 'add'];
  const exclude = [...new Set([...itemsOf(typed.exclude), ...answered('exclude')])];
  return {
    options: {
      ...{ history, problems: itemsOf(typed.problems), ...(exclude.length > 0 && { exclude }) },
      language: chosen('language', LANGUAGES),
      format: chosen('format', FORMAT_IDS),
      map: inField('map', () => itemsOf(typed.map).map(readMapping)),
    },
    choices: { drop, replace: answered('replace'), edited: answered('edited') },
  };
}

/** The form that `readSettings` would read as these. */
export function typedSettings({ options, choices }: Settings): Typed {
  const answers = (['replace', 'edited'] as const).flatMap((answer) =>
    (choices[answer] ?? []).map((id) => [ANSWER + id, answer]),
  );
  return {
    language: options.language,
    format: options.format,
    problems: options.problems.join(', '),
    exclude: options.exclude?.join(', '),
    map: options.map?.map((pair) => pair.join('=')).join(', '),
    history: HISTORY_NAMES.find(
      (name) => HISTORY_CHOICES[name].history === options.history && HISTORY_CHOICES[name].drop === choices.drop,
    ),
    ...Object.fromEntries(answers),
  };
}

/** A row's fields are named `test.0.input` and so on. Texts are kept as typed, but for their line ends. */
export function readEdit(fields: Record<string, unknown>): Edit {
  const text = (name: string) => (typeof fields[name] === 'string' ? unixLines(fields[name]) : undefined);
  const line = (name: string) => text(name)?.trim() ?? '';
  function rows(kind: string): string[] {
    let count = 0;
    while (`${kind}.${count}.key` in fields) count++;
    if (count > MAX_ROWS)
      throw new InputError(`The editor holds up to ${MAX_ROWS} ${kind}s. Upload the problem instead.`);
    return Array.from({ length: count }, (_, at) => `${kind}.${at}`);
  }
  const rowOf = (row: string) => ({ key: text(`${row}.key`) ?? '', removed: `${row}.removed` in fields });
  return {
    version: line('version'),
    id: line('id'),
    language: readChoice(LANGUAGES, line('language')),
    kind: readChoice(TEST_KINDS, line('kind')),
    title: line('title'),
    statement: text('statement'),
    reference: text('reference'),
    mainFile: line('mainFile'),
    timeLimit: line('timeLimit'),
    hiddenTests: line('hiddenTests'),
    tests: rows('test').map((row) => ({
      ...rowOf(row),
      input: text(`${row}.input`),
      expected: text(`${row}.expected`),
      public: `${row}.public` in fields,
    })),
    files: rows('file').map((row) => ({
      ...rowOf(row),
      role: readChoice(FILE_ROLES, line(`${row}.role`)),
      name: line(`${row}.name`),
      text: text(`${row}.text`),
    })),
  };
}
