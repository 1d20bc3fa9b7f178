/** Why a program does not build with its tests, in terms of the program's own files. */

import type { Diagnostic, SourceFile } from '../../sandbox.js';
import type { Build } from '../compiler.js';
import { type CompilerError, diagnose, parseErrors } from '../diagnostics.js';

const MAX_DIAGNOSTICS = 20;
const MAX_MESSAGE_CHARS = 500;
/** Each catches a name that the tests use. */
const UNDECLARED = [
  /^implicit declaration of function '(\w+)'/,
  /^unknown type name '(\w+)'/,
  /^'([\w:]+)' (?:undeclared|was not declared|has not been declared|does not name a type)/,
  /^'(\w+)' (?:is not a member of|in namespace) '/,
  /has no member named '(\w+)'/,
];

export interface Submitted {
  /** The one that is diagnosed comes first. */
  files: readonly SourceFile[];
  /** The first of them that the tests include. */
  header: string | undefined;
}

function missingHeader(message: string, isInTests: boolean): string | null {
  const path = /^(\S+): No such file or directory/.exec(message)?.[1];
  if (path?.startsWith('boost/')) return `${path} is not on this machine. Staff can run: sudo apt install libboost-dev`;
  return path && isInTests ? `The tests include ${path}, which is neither in the program nor on this machine` : null;
}

function inTests(message: string, { header }: Submitted): string {
  const name = UNDECLARED.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
  if (!name) return `The tests cannot use the program as it is declared: ${message}`;
  const owner =
    /(?:member of|in namespace) '([^']+)'/.exec(message)?.[1] ?? /^'([^']+)'.* has no member/.exec(message)?.[1];
  const place = owner ? ` in '${owner.replace(/^const /, '')}'` : '';
  return `The tests use '${name}'${place}, which ${header ?? 'the program'} does not declare. Declare it there, with that spelling`;
}

function placed({ message, places }: CompilerError, submitted: Submitted): Diagnostic {
  const place = places.find(({ file }) => submitted.files.some(({ name }) => name === file));
  const missing = missingHeader(message, !place);
  if (place) return { ...place, message: missing ?? message };
  return { message: missing ?? inTests(message, submitted), line: null, column: null };
}

/** The first file goes without its name, and errors in the program come before those that they cause in the tests. */
export function reported(diagnostics: readonly Diagnostic[], { files }: Submitted): Diagnostic[] {
  const distinct = new Map(diagnostics.map((each) => [`${each.file} ${each.line} ${each.message}`, each]));
  return [...distinct.values()]
    .sort((a, b) => Number(a.line === null) - Number(b.line === null))
    .slice(0, MAX_DIAGNOSTICS)
    .map(({ file, message, ...place }) => ({
      message: message.slice(0, MAX_MESSAGE_CHARS),
      ...place,
      ...(file && file !== files[0]?.name && { file }),
    }));
}

export function diagnoseBuild({ messages, stopped }: Build, submitted: Submitted): Diagnostic[] {
  const unplaced = (message: string) => ({ message, line: null, column: null });
  if (stopped) return [unplaced('The compiler ran out of time or memory on this program.')];
  const errors = parseErrors(messages).map((error) => placed(error, submitted));
  if (errors.length > 0) return reported(errors, submitted);
  return reported(diagnose(messages, submitted.files), submitted);
}
