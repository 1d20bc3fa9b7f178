/** What a file's path says that it is for, under the names that instructors use. */

import { posix } from 'node:path';
import { stemOf, type Tree } from '../tree.js';

export type Version = 'solution' | 'starter';

export interface Role {
  /** Of the folder that it is in. */
  version: Version | undefined;
  /** `vendored` is a copy of someone else's library, and `aside` holds other programs than the assignment's own. */
  area: 'tests' | 'given' | 'vendored' | 'aside' | undefined;
  /** The path from the version's or the autograder's folder. */
  inner: string;
}

const WORDS: Record<Version, string> = {
  solution: 'solutions?|solns?|sols?|solved|reference|ref|answers?|answer[-_ ]?key|key|model[-_ ](?:answer|solution)',
  starter: 'starters?|start|skeleton|skel|template|stubs?|handout|scaffold|student|framework|initial',
};
const folderOf = (words: string) =>
  new RegExp(`^(?:.*[-_ .])?(?:${words})(?:[-_ ]?(?:code|files|version|src|repo))?$`, 'i');
const VERSION_FOLDERS = Object.entries({
  solution: folderOf(`${WORDS.solution}|instructor|completed?`),
  starter: folderOf(WORDS.starter),
}) as [Version, RegExp][];

const GRADER = /^((.*[-_ ])?autograder|autograding|grader|grading|gradescope)$/i;
const AREAS = Object.entries({
  vendored:
    /^(test-framework|unity|catch2?|doctest|g(oogle)?test|vendor|third[-_]?party|extern(al)?|_?deps)(-[\d.]+)?$/i,
  tests:
    /^((hidden|public|private|secret|visible|unit|sample|student|instructor)[-_ ]?)?(tests?|testing|specs?)([-_ ]?(hidden|public|private|secret|cases|data|files))?$/i,
  given: /^(given|provided|support|supplied|libs?|include|common)([-_ ]?(code|files))?$/i,
  aside: /^((in)?correct|incomplete|wrong|buggy|submissions?|students|attempts?|old|backup|docs?)([-_ ]?\d+)?$/i,
}) as [NonNullable<Role['area']>, RegExp][];
const SOURCES = /^(src|source|sources|hidden|public|private)$/i;

const areaOf = (folder: string): Role['area'] => AREAS.find(([, pattern]) => pattern.test(folder))?.[0];

function versionOf(folder: string): Version | undefined {
  return areaOf(folder) ? undefined : VERSION_FOLDERS.find(([, pattern]) => pattern.test(folder))?.[0];
}

/** Such a folder is a part of an assignment, and never a whole one among others. */
export function isPartFolder(folder: string): boolean {
  const area = areaOf(folder);
  return area ? area !== 'aside' : Boolean(versionOf(folder)) || GRADER.test(folder) || SOURCES.test(folder);
}

/** The assignment that a folder such as `lab1-starter` is a version of. */
export function ownerOf(folder: string): string | undefined {
  const owner = new RegExp(
    `^(.+)[-_ .](${WORDS.solution}|${WORDS.starter}|autograder)([-_ ]?(code|files|repo))?$`,
    'i',
  ).exec(folder)?.[1];
  return owner &&
    !/^(model|sample|my|our|the|instructor|staff|teacher|ta|official|example)$/i.test(owner) &&
    !isPartFolder(owner)
    ? owner
    : undefined;
}

/** The same, but a template with a grader of its own is whole. */
export const isPart = (folder: Tree): boolean =>
  isPartFolder(folder.name) && !(versionOf(folder.name) && ownerOf(folder.name) && folder.find('run_autograder'));

export function roleOf(path: string): Role {
  const parts = path.split('/');
  // Below src/main/java, folders are packages, and may be called anything.
  const root = parts.findIndex((part, at) => /^(java|resources)$/i.test(part) && parts[at - 2] === 'src');
  const folders = parts.slice(0, root < 0 ? -1 : root);
  const versioned = folders.findLastIndex(versionOf);
  const start =
    1 +
    Math.max(
      versioned,
      folders.findLastIndex((folder) => GRADER.test(folder)),
    );
  const areas = folders.map(areaOf);
  return {
    version: versionOf(folders[versioned] ?? ''),
    area: (['aside', 'vendored', 'tests', 'given'] as const).find((area) => areas.includes(area)),
    inner: parts.slice(start).join('/'),
  };
}

/** As parts of other names, these are too common to mark a version unless the unmarked file is there as well. */
const AMBIGUOUS = /^(key|answers?|ref|reference|start|student|template|framework|initial)$/i;

export interface Mark {
  version: Version;
  /** The name without the mark, or the same name if it is nothing else. */
  name: string;
  isSure: boolean;
}

/** Reads `lab_solution.py`, `LabStarter.java`, `solution-lab.c` and `starter.py`. */
export function markOf(name: string): Mark | undefined {
  const [stem, { dir, ext }] = [stemOf(name), posix.parse(name)];
  // A capital starts a word, as a separator does.
  const spaced = stem.replace(/(?<=[a-z\d])(?=[A-Z])/g, '\0');
  for (const [version, words] of Object.entries(WORDS) as [Version, string][]) {
    const pattern = new RegExp(`^(${words})$|[-_ .\0](${words})$|^(${words})[-_ .\0]`, 'i');
    const [found, whole, suffix, prefix] = pattern.exec(spaced) ?? [];
    if (!found) continue;
    const rest = whole ? stem : spaced.replace(pattern, '').replaceAll('\0', '');
    const isSure = whole ? !/^(key|start|student)$/i.test(whole) : !AMBIGUOUS.test(suffix ?? prefix ?? '');
    return { version, name: posix.join(dir, rest + ext), isSure };
  }
  return undefined;
}

const TEST_WORD = /(?<![a-z])(unit)?(tests?|tester|specs?)(?![a-z])|Test(s|er)?(?![a-z])|^TEST/g;

export const isNamedAsTests = (path: string): boolean =>
  stemOf(path).search(TEST_WORD) >= 0 || roleOf(path).area === 'tests';

/** `test_stack.py` and `StackTest.java` are named after what they test. */
export const subjectOf = (path: string): string =>
  stemOf(path)
    .replace(TEST_WORD, '')
    .replace(/^[-_.]+|[-_.]+$/g, '');

export const isNamedAsHidden = (path: string): boolean =>
  /(?<![a-zA-Z])(hidden|private|secret)(?![a-z])|(Hidden|Private|Secret)(?![a-z])|HIDDEN/.test(path);

/** The tests of secret_handshake.py are no secret, and nor is a Java package's name. */
export const isHiddenFile = (path: string, mainName: string): boolean =>
  isNamedAsHidden(path.replaceAll(subjectOf(mainName), '').replace(/\/java\/.*\//, '/'));
