/** Tells test files from programs. */

import { posix } from 'node:path';
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Framework } from '../../../../sandboxes/suite.js';
import { decodeText, unixLines } from '../../../common/index.js';
import { SUITE_READERS } from '../../suites/readers.js';
import { isWrittenIn, languageOf, type Tree } from '../tree.js';
import { MAX_PART_BYTES } from './parts.js';
import { isNamedAsTests, roleOf } from './roles.js';

/** Every test file has one of these, so that a class's thousands of programs need not be parsed. */
const SIGNS =
  /unittest|pytest|TestCase|junit|unity|gtest|catch[\w/.-]{0,80}\.h|doctest|TEST_CASE|>>> |^[ \t]*def test/m;
const FRAMEWORK_USE = /^[ \t]*(import|from|#[ \t]*include)\b.*\b(unittest|pytest|junit|unity|gtest|catch2?|doctest)\b/m;
const PROSE = /\.(txt|rst|doctest)$/i;
/** In Python, a function or class that is no test. */
const OWN_DEFINITION = /^(def (?!test|_)|class (?!Test|\w*Tests?\b|.*TestCase))/m;

export function frameworkOf({ name, text }: SourceFile, language: Language): Framework | null {
  const mayHoldTests = isWrittenIn(name, language) || (language === 'python' && PROSE.test(name));
  return mayHoldTests ? SUITE_READERS[language].frameworkOf({ name, text }) : null;
}

export interface TestFile extends SourceFile {
  language: Language;
  /** It is a program too, with doctests or tests of its own. */
  isProgram: boolean;
}

/** Never throws, since it is asked of files that may never be imported. */
export function peek(tree: Tree, path: string): string {
  if (tree.size(path) > MAX_PART_BYTES) return '';
  const bytes = tree.bytes(path);
  return unixLines(decodeText(bytes) ?? bytes.toString('latin1'));
}

export function testFileAt(tree: Tree, path: string): TestFile | undefined {
  const language = languageOf(path) ?? (PROSE.test(path) && isNamedAsTests(path) ? 'python' : undefined);
  const text = language ? peek(tree, path) : '';
  if (!language || !SIGNS.test(text)) return undefined;
  const framework = frameworkOf({ name: path, text }, language);
  if (!framework) return undefined;
  const isMixed = language === 'python' && (framework === 'doctest' || OWN_DEFINITION.test(text));
  return { name: path, text, language, isProgram: isMixed && !isNamedAsTests(path) };
}

/** Also what only starts or sets up tests. None of it is anybody's attempt at a problem. */
export function isTestCode(tree: Tree, path: string): boolean {
  if (/^conftest\.py$/i.test(posix.basename(path)) || /^unity\.c$/i.test(posix.basename(path))) return true;
  const found = testFileAt(tree, path);
  if (found) return !found.isProgram;
  return (isNamedAsTests(path) || roleOf(path).area === 'vendored') && FRAMEWORK_USE.test(peek(tree, path));
}
