/** The files of an assignment that are not code: its statement, and the data that its programs and tests read. */

import { posix } from 'node:path';
import { mentionOf } from '../../suites/mentions.js';
import type { Context } from '../format.js';
import type { Tree } from '../tree.js';
import { firstOfEach, isCode, isMachinery, nameOf, type Part, partOf, usableParts } from './parts.js';
import { isNamedAsHidden, roleOf } from './roles.js';

const STATEMENT = /^(statement|instructions|assignment|problem|description|spec|handout|readme)\.(md|txt|rst)$/i;

/** A README beside a solution or an autograder is for staff. */
export function statementOf(tree: Tree): Part[] {
  const isForStudents = (path: string) => {
    const { version, area, inner } = roleOf(path);
    const isStaffs = /readme/i.test(inner) && tree.find(posix.join(posix.dirname(path), 'run_autograder'));
    return STATEMENT.test(inner) && version !== 'solution' && !area && !isStaffs;
  };
  const found = tree.files.filter(isForStudents);
  const file = found.find((path) => !/readme/i.test(path)) ?? found.find((path) => !path.includes('/')) ?? found[0];
  return file ? [partOf(tree, file)] : [];
}

function isFolderMentioned(path: string, code: readonly string[]): boolean {
  const folder = posix.basename(posix.dirname(path));
  const spellings = ['"', "'"].flatMap((quote) => [`${quote}${folder}${quote}`, `${quote}${folder}/`]);
  return folder !== '.' && code.some((text) => spellings.some((spelling) => text.includes(spelling)));
}

/** By its name, or by its folder's where the code builds the name. */
const isMentioned = (path: string, code: readonly string[]): boolean =>
  code.some((text) => text.includes(posix.basename(path))) || isFolderMentioned(path, code);

/** The longest end of its path that the code spells out, since that is where the code will look. */
function nameFor(path: string, code: readonly string[]): string {
  const { inner, area } = roleOf(path);
  const ends = inner.split('/').map((_, at, parts) => parts.slice(at).join('/'));
  const spelled = ends.find((end) => code.some((text) => text.includes(`"${end}"`) || text.includes(`'${end}'`)));
  const isBuilt = area === 'tests' || /(^|\/)resources\//.test(inner) || isFolderMentioned(inner, code);
  return spelled && (spelled === inner || !isBuilt) ? spelled : nameOf(inner);
}

/** The texts that may name data files. */
interface Readers {
  programs: readonly string[];
  tests: readonly string[];
  /** Of the tests' texts, those of the public tests and their helpers. */
  shown: readonly string[];
  isPrivate: boolean;
}

/** Data that is given can be read in a run whose output a student sees, so the tests' own stays with them. */
export function dataOf(tree: Tree, taken: readonly Part[], readers: Readers, context: Context) {
  const { programs, tests, shown, isPrivate } = readers;
  const code = [...programs, ...tests];
  const paths = tree.files.filter((path) => {
    const { inner, area } = roleOf(path);
    if (isCode(path) || isMachinery(inner) || area === 'aside' || area === 'vendored') return false;
    return (
      !taken.some((part) => part.path === path) && (/(^|\/)src\/\w+\/resources\//.test(path) || isMentioned(path, code))
    );
  });
  const parts = usableParts(tree, paths, context).map((part) => ({ ...part, name: nameFor(part.path, code) }));
  const distinct = firstOfEach(parts);
  const isGiven = ({ path }: Part) => {
    const { area, version } = roleOf(path);
    const isNamedOpenly = mentionOf(path, [...programs, ...shown], paths) >= mentionOf(path, code, paths);
    if (!isNamedOpenly && version !== 'starter') return false;
    const isHandedOut = version === 'starter' || area === 'given' || (!isPrivate && version !== 'solution');
    return (
      area !== 'tests' &&
      !isNamedAsHidden(posix.dirname(path)) &&
      (isMentioned(path, programs) || (isHandedOut && !isNamedAsHidden(path)))
    );
  };
  return { given: distinct.filter(isGiven), aids: distinct.filter((part) => !isGiven(part)) };
}
