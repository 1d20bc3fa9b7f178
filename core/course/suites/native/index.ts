/** Reads the test files of Unity, Catch2, doctest and GoogleTest. */

import { posix } from 'node:path';
import { CODE_NAME, closureOf } from '../../../../sandboxes/c/includes.js';
import { SOURCE_NAME } from '../../../../sandboxes/c/suites/arrange.js';
import { NATIVE_FRAMEWORKS, nativeFramework, splitId } from '../../../../sandboxes/c/suites/frameworks.js';
import { includesOf, masked } from '../../../../sandboxes/c/suites/text.js';
import type { Settings, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Framework, Suite } from '../../../../sandboxes/suite.js';
import type { Reading, SuiteReader } from '../reader.js';
import { enable, without } from './edits.js';
import { lift, type TestFile } from './lift.js';
import { type Item, outlineOf, testNamed } from './outline.js';

function frameworkOf({ name, text }: SourceFile): Framework | null {
  const isFramework = Object.values(NATIVE_FRAMEWORKS).some(({ ownFile }) => ownFile.test(name));
  if (isFramework || !SOURCE_NAME.test(name)) return null;
  const code = masked(text);
  const includes = (framework: Framework) =>
    includesOf(text).some((path) => nativeFramework(framework).include.test(path));
  if (/^[ \t]*(CATCH_|DOCTEST_|TEMPLATE_)?(TEST_CASE\w*|SCENARIO\w*)\s*\([^)]*"/m.test(code) && !includes('unity')) {
    return includes('doctest-cpp') || /\b(SUBCASE|doctest)\b/.test(code) ? 'doctest-cpp' : 'catch2';
  }
  const isGoogle = includes('googletest') || /\b(EXPECT|ASSERT)_(EQ|TRUE)\b/.test(code);
  if (isGoogle && /^[ \t]*(TYPED_)?TEST(_[FP])?\s*\(\s*\w+\s*,/m.test(code)) return 'googletest';
  const definesTest = /\bvoid\s+(test|spec|should)\w*\s*\(\s*(void\s*)?\)\s*\{/.test(code);
  const isUnity = includes('unity') || /\bTEST_ASSERT_\w+\s*\(/.test(code.replace(/#\s*define.*/g, ''));
  return isUnity && (definesTest || (/\bRUN_TEST\b/.test(code) && /\bTEST_ASSERT/.test(code))) ? 'unity' : null;
}

/** A call is compiled as part of the program, beside its files and none of the suite's. */
function testFileOf(file: SourceFile, suite: Suite, settings: Settings, language: 'c' | 'cpp'): TestFile {
  const { ownFile, include } = nativeFramework(suite.framework);
  const support = suite.support.filter(({ name }) => CODE_NAME.test(name) && !ownFile.test(name));
  const sources = support.filter(({ name, text }) => SOURCE_NAME.test(name) && !/\bRUN_TEST\b/.test(text));
  const used = new Set([
    ...[file, ...sources].flatMap((each) =>
      closureOf(each, support)
        .read.filter((other) => other !== each && other !== file)
        .reverse(),
    ),
    ...sources,
  ]);
  const isNeedless = (path: string) =>
    include.test(path) ||
    SOURCE_NAME.test(path) ||
    support.some(({ name }) => posix.basename(name) === posix.basename(path));
  const isKept = ({ text }: Item) =>
    !(text.startsWith('#') && (includesOf(text).some(isNeedless) || /^#\s*pragma/.test(text)));
  const items = [...used, file].flatMap(({ text }) => outlineOf(text)).filter(isKept);
  const headers = (settings.files ?? []).flatMap(({ name, text }) => (/\.h\w*$/.test(name) ? text : []));
  return { language, items, headers: headers.join('\n') };
}

function read(suite: Suite, ids: readonly string[], settings: Settings, language: 'c' | 'cpp'): Reading[] {
  const wanted = ids.map(splitId);
  const readings = new Map<object, Reading>();
  for (const file of suite.tests) {
    const context = testFileOf(file, suite, settings, language);
    const found = wanted.flatMap((id) =>
      id.file === file.name ? { id, test: testNamed(context.items, id.name) } : [],
    );
    const tests = new Set(found.flatMap(({ test }) => test ?? []));
    for (const { id, test } of found) {
      const source =
        test?.text
          .replace(/\r/g, '')
          .replace(/[ \t]+$/gm, '')
          .replace(/(?<=\{\n)\n+|(?<=\n\n)\n+/g, '') ?? '';
      readings.set(id, { file: file.name, source, hidden: false, lifted: test ? lift(test, context, tests) : [] });
    }
  }
  return wanted.map((id) => readings.get(id) ?? { file: id.file, source: '', hidden: false, lifted: [] });
}

export const nativeReader = (language: 'c' | 'cpp'): SuiteReader => ({
  frameworkOf,
  enable,
  read: (suite, ids, settings) => read(suite, ids, settings, language),
  without,
});
