/** Sorts a suite's files into the framework, test programs and helpers, and takes out what the kit supplies. */

import { isPlainPath } from '../../files.js';
import { SandboxError, type SourceFile } from '../../sandbox.js';
import type { Suite } from '../../suite.js';
import { CODE_NAME } from '../includes.js';
import { blank, DIRECTIVE, INCLUDE, uncommented } from '../lexer.js';
import type { NativeFramework } from './frameworks.js';
import type { KitOrder } from './kit.js';
import { definitionsIn, includesOf, mainOf, masked, withoutMain } from './text.js';

export const SOURCE_NAME = /\.(c|cc|cpp|cxx)$/;
const DEFINE = /^[ \t]*#[ \t]*define[ \t]+(\w+)(?![\w(])[ \t]*(.*)/gm;
/** These ask for the framework's implementation, which the kit has. */
const IMPLEMENTING = /_(MAIN|RUNNER|IMPLEMENT)$/;
/** These must come before any system header, and so before the framework's. */
const FEATURE_MACRO = /^_\w+_SOURCE$/;
/** What Unity's generator of runners takes for a test. */
export const UNITY_TEST = /^(test|spec|should)/;

export interface Arranged extends Omit<KitOrder, 'flags'> {
  /** The flags that stand for the settings that the tests make before they include the framework. */
  defines: string[];
  /** Each is built into a program. */
  programs: SourceFile[];
  /** Sources that are linked with each, headers, and data. */
  helpers: SourceFile[];
}

/** The names in a text's `RUN_TEST` lines. */
export function namesRunBy(text: string): string[] {
  return [...masked(text).matchAll(/\bRUN_TEST\s*\(\s*(\w+)/g)].map(([, name = '']) => name);
}

/** A main for a Unity file that has none. Each test is run under the conditions under which it is defined. */
function unityMain(text: string, named: readonly string[]): string | null {
  const tests = definitionsIn(text).filter(
    ({ name, parameters }) => /^(void)?$/.test(parameters) && (UNITY_TEST.test(name) || named.includes(name)),
  );
  if (tests.length === 0) return null;
  const conditions = [...uncommented(text).matchAll(DIRECTIVE)].filter(([line]) => /#\s*(if|el|endif)/.test(line));
  const lines = [
    ...tests.map(({ name, end }) => ({ at: end, line: `RUN_TEST(${name});` })),
    ...conditions.map(({ 0: line, index }) => ({ at: index, line })),
  ].sort((a, b) => a.at - b.at);
  return `\nint main(void) {\nUNITY_BEGIN();\n${lines.map(({ line }) => line).join('\n')}\nreturn UNITY_END();\n}\n`;
}

/** Null for a file that only runs the tests of others. */
function unityProgram(file: SourceFile, named: readonly string[]): SourceFile | null {
  const main = unityMain(file.text, named);
  if (!main) return null;
  const runsItself = mainOf(file.text) && namesRunBy(file.text).length > 0;
  return runsItself ? file : { ...file, text: withoutMain(file.text) + main };
}

export function arrange(suite: Suite, framework: NativeFramework, flags: readonly string[]): Arranged {
  const isSetting = (name: string) => framework.setting.test(name) || FEATURE_MACRO.test(name);
  const settings = new Set<string>();
  const tidied = (file: SourceFile): SourceFile => {
    if (!CODE_NAME.test(file.name)) return file;
    const text = uncommented(file.text.replace(/^\uFEFF/, ''))
      .replace(INCLUDE, (line, path) => (framework.include.test(path) ? '' : line))
      .replace(DEFINE, (line, name, value) => {
        if (isSetting(name) && !IMPLEMENTING.test(name)) settings.add(`-D${name}=${value.trim()}`);
        return isSetting(name) ? blank(line) : line;
      });
    return { name: file.name, text: framework.keepsMain ? text : withoutMain(text) };
  };

  const all = [...suite.tests, ...suite.support];
  const unusable = all.find(({ name }) => !isPlainPath(name));
  if (unusable) throw new SandboxError(`A file of the tests cannot be called ${JSON.stringify(unusable.name)}.`);
  const placeOf = (path: string) => framework.ownFile.exec(path)?.[1]?.toLowerCase();
  const moved = (line: string, path: string) => (placeOf(path) ? `#include "${placeOf(path)}"` : line);
  const copy = all.flatMap(({ name, text }) => {
    const path = placeOf(name);
    return path ? { name: path, text: text.replace(INCLUDE, moved) } : [];
  });
  const given = all.filter(({ name }) => !framework.ownFile.test(name));
  const usesMocks = given.some(({ text }) => includesOf(text).some((path) => path.endsWith('gmock/gmock.h')));
  const named = given.flatMap(({ text }) => namesRunBy(text));
  const programs: SourceFile[] = [];
  const helpers: SourceFile[] = [];
  for (const original of given) {
    const file = tidied(original);
    const isSource = SOURCE_NAME.test(file.name);
    const isTest = isSource && suite.tests.includes(original);
    const program = isTest && (suite.framework === 'unity' ? unityProgram(file, named) : file);
    const isSpent = isSource && (!file.text.trim() || (suite.framework === 'unity' && mainOf(file.text)));
    if (program) programs.push(program);
    else if (!isSpent) helpers.push(file);
  }
  const defines = [...settings].filter((flag) => !flags.some((other) => other.split('=')[0] === flag.split('=')[0]));
  return { framework, copy, usesMocks, defines, programs, helpers };
}
