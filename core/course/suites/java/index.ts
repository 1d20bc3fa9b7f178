/** Reads JUnit 4 and 5 test files. */

import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import { applySplices } from '../../../../sandboxes/splice.js';
import { descendants } from '../../../program/index.js';
import type { Reading, SuiteReader } from '../reader.js';
import { lift } from './lift.js';
import { isJava, type Located, locate, parseFiles } from './located.js';
import { annotation, element, nameOf, parseJava, simpleName, textOf } from './syntax.js';
import { without } from './without.js';

const NOT_FOUND: Reading = { file: '', source: '', hidden: false, lifted: [] };

function enabled(file: SourceFile): SourceFile {
  if (!isJava(file)) return file;
  const switches = descendants(parseJava(file.text)).filter(
    (node) => node.type.endsWith('annotation') && /^(Disabled|Ignore)$/.test(simpleName(nameOf(node))),
  );
  // The line breaks stay, so that an error's line is that of the course's own file.
  const splices = switches.map((node) => ({ ...node, text: textOf(node).replace(/[^\r\n]/g, '') }));
  return { ...file, text: applySplices(file.text, splices) };
}

/** By Gradescope's jh61b, whose other visibilities all keep a test from students who are still working. */
function isHidden({ node }: Located): boolean {
  const visibility = element(annotation(node, /^GradedTest$/), 'visibility');
  return visibility !== undefined && !/^("|([\w.]+\.)?)visible"?$/i.test(textOf(visibility));
}

function sourceOf({ node }: Located): string {
  const [first = '', ...rest] = textOf(node)
    .split(/\r?\n/)
    .filter((line) => line.trim());
  const indent = /^\s*/.exec(rest.at(-1) ?? '')?.[0] ?? '';
  return [first, ...rest.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))].join('\n');
}

export const javaReader: SuiteReader = {
  frameworkOf({ text }) {
    if (/\bextends\s+(junit\.framework\.)?TestCase\b/.test(text)) return 'junit4';
    if (!/@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory)\b/.test(text)) return null;
    return text.includes('org.junit.jupiter') ? 'junit5' : text.includes('org.junit') ? 'junit4' : null;
  },
  enable: (suite) => ({ ...suite, tests: suite.tests.map(enabled) }),
  read(suite, ids, settings) {
    const files = parseFiles([...suite.tests, ...suite.support]);
    return ids.map((id) => {
      const test = locate(files, id);
      if (!test) return NOT_FOUND;
      return { file: test.file.name, source: sourceOf(test), hidden: isHidden(test), lifted: lift(test, settings) };
    });
  },
  without,
};
