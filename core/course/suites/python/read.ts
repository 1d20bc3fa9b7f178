/** Reads each test of a suite: its text, whether it is hidden, and its assertions as calls. */

import { posix } from 'node:path';
import type { Settings, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Suite } from '../../../../sandboxes/suite.js';
import { type Node, TooDeepError } from '../../../program/index.js';
import type { Lifted, Reading } from '../reader.js';
import { examplesOf, liftExamples } from './doctests.js';
import { lift } from './lift.js';
import { type Members, takeApart } from './members.js';
import { definitionFor, Scope } from './scope.js';
import { definitionOf, parse, partsOf, textOf, unix } from './syntax.js';
import { locate, modulesOf, parseId, statementsOf, type TestId, withImported } from './test-file.js';
import { isHidden, isMadeHidden } from './visibility.js';

/** What lifted calls may use, though the test file does not import it. The file's own names come later, and so win. */
const IMPORTS = `import builtins
import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path`;
/** Another process runs the program's file, which is too slow to do for each candidate, and takes no steps. */
const STARTS_PROCESS = /\b(subprocess|pexpect)\b|\bos\.(system|popen)\b/;

/** A table's other rows may be hidden. */
const sourceOf = (test: Node, id: TestId): string => textOf(id.case === null ? test : definitionOf(test));
const isCourses = ({ name }: SourceFile): boolean => !name.includes('gradescope_utils/');

/** With the tests' own data files that it names, which a call does not otherwise have. */
function withData({ call, ...rest }: Lifted, support: readonly SourceFile[]): Lifted[] {
  const text = [call.text, call.setup, ...(call.helpers ?? [])].join('\n');
  const isNamed = (name: string) =>
    text.includes(posix.basename(name).replace(/\.py$/, '')) && !/^(conftest|__init__)\./.test(posix.basename(name));
  const files = support.filter(({ name }) => isNamed(name));
  return STARTS_PROCESS.test(text) ? [] : [{ ...rest, call: { ...call, ...(files.length > 0 && { files }) } }];
}

function readerOf(suite: Suite, file: SourceFile, settings: Settings): (id: TestId) => Omit<Reading, 'file'> {
  if (suite.framework === 'doctest' || !file.name.endsWith('.py')) {
    return ({ name }) => {
      const source = examplesOf(file, name);
      return { source, hidden: false, lifted: liftExamples(source) };
    };
  }
  const paths = [settings.name ?? 'main.py', ...(settings.files ?? []).map(({ name }) => name)];
  const written = partsOf(parse(unix(file.text)));
  const top = statementsOf(suite, file.name);
  const definitions = top.map((node) => definitionFor(node, paths));
  const isOwn = (names: string[]) => definitions.some(({ binds }) => binds.includes(names[0] as string));
  const imports = partsOf(parse(IMPORTS)).map((node) => definitionFor(node, []));
  const scope = new Scope([...imports.filter(({ binds }) => !isOwn(binds)), ...definitions], paths);
  const classes = new Map<Node | undefined, Members>();

  let reachable: Node[] | undefined;

  /** One that comes from a module which is imported whole, or that is made as the file runs. */
  function readUnlifted(id: TestId): Omit<Reading, 'file'> {
    reachable ??= withImported(modulesOf([...suite.tests, ...suite.support].filter(isCourses)), file.name);
    const found = locate(reachable, id);
    if (!found) return { source: '', hidden: isMadeHidden(id, reachable), lifted: [] };
    return { source: sourceOf(found.test, id), hidden: isHidden([found.test, ...found.classes]), lifted: [] };
  }

  return (id) => {
    const located = locate(top, id);
    if (!located) return readUnlifted(id);
    const [owner] = located.classes;
    const members = classes.get(owner) ?? takeApart(located.classes, scope);
    classes.set(owner, members);
    const { test } = locate(written, id) ?? located;
    const source = sourceOf(test, id);
    return { source, hidden: isHidden([located.test, ...located.classes]), lifted: lift(located, id, members, scope) };
  };
}

export function read(suite: Suite, ids: readonly string[], settings: Settings): Reading[] {
  const readers = new Map<string, ReturnType<typeof readerOf>>();
  return ids.map(parseId).map((id) => {
    const file = suite.tests.find(({ name }) => name === id.file) ?? { name: id.file, text: '' };
    try {
      const reader = readers.get(file.name) ?? readerOf(suite, file, settings);
      readers.set(file.name, reader);
      const reading = reader(id);
      return { ...reading, file: file.name, lifted: reading.lifted.flatMap((each) => withData(each, suite.support)) };
    } catch (error) {
      if (!(error instanceof TooDeepError)) throw error;
      return {
        file: file.name,
        source: '',
        hidden: [file, ...suite.support].some(({ text }) => text.includes('visibility')),
        lifted: [],
      };
    }
  });
}
