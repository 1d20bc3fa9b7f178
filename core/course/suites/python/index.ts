import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Framework, Suite } from '../../../../sandboxes/suite.js';
import type { SuiteReader } from '../reader.js';
import { outline } from './doctests.js';
import { read } from './read.js';
import { without } from './without.js';

/** A skip whose reason tells the student to take it away. */
const INVITING_SKIP =
  /^[ \t]*@(?:unittest\.|pytest\.mark\.)?skip\(.*\b(?:remove|delete|comment out) (?:this|me|to)\b.*\)[ \t\r]*\n/gim;

/** By patterns, since it is asked before any grammar is loaded. */
function frameworkOf({ name, text }: SourceFile): Framework | null {
  const hasExamples = /^[ \t]*(?:r?"""|r?''')?>>> /m.test(text);
  if (!name.endsWith('.py')) return hasExamples && /\.(txt|rst|md|doctest)$/i.test(name) ? 'doctest' : null;
  const hasMethods = /^[ \t]+(async )?def test\w*\(\s*self\b/m.test(text);
  const hasFunctions = /^\ufeff?(async )?def test\w*\(/m.test(text) && /\bassert|\bpytest\b/.test(text);
  const isUnittest =
    hasMethods && /^class \w+\(.*(TestCase|Test|Base)\w*.*\)/m.test(text) && /TestCase|self\.assert/.test(text);
  const importsPytest = /^[ \t]*(import|from) pytest\b/m.test(text);
  if (isUnittest && !importsPytest && !hasFunctions) return 'unittest';
  if (isUnittest || hasFunctions || (hasMethods && /^class Test/m.test(text))) return 'pytest';
  return hasExamples ? 'doctest' : null;
}

function enable(suite: Suite): Suite {
  const prepare = (text: string) => (suite.framework === 'doctest' ? outline(text) : text.replace(INVITING_SKIP, ''));
  const tests = suite.tests.map((file) => (file.name.endsWith('.py') ? { ...file, text: prepare(file.text) } : file));
  return { ...suite, tests };
}

export const pythonReader: SuiteReader = { frameworkOf, enable, read, without };
