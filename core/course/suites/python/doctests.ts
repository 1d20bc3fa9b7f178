/** Examples in docstrings and text files. */

import type { Call, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Node } from '../../../program/index.js';
import type { Lifted } from '../reader.js';
import { flatten, stringOf } from './flatten.js';
import { Scope } from './scope.js';
import { fold, type Step, stepOf } from './steps.js';
import {
  block,
  bodyOf,
  contentOf,
  definitionOf,
  expressionOf,
  isClass,
  isData,
  isDefinition,
  nameOf,
  parse,
  partsOf,
  unix,
} from './syntax.js';

const EXAMPLE = /^([ \t]*)>>> ?(.*(?:\n[ \t]*\.\.\.(?: .*)?)*)((?:\n(?![ \t]*(?:>>>|$)).*)*)/gm;
const NO_SCOPE = new Scope([], []);

/** The literal, as it is written. */
function docstringOf([first]: readonly Node[]): string {
  return first && contentOf(first).type === 'string' ? contentOf(first).text : '';
}

/** A module's docstrings and the definitions that hold them, without the code, which may be the course's solution. */
export function outline(text: string, leftOut: readonly string[] = []): string {
  function linesOf(statements: Node[], path: string[], margin: string, hasMembers: boolean): string[] {
    const docstring = leftOut.includes(path.join('.')) ? '' : docstringOf(statements);
    const members = (hasMembers ? statements.filter(isDefinition) : []).flatMap((member) => {
      const lines = linesOf(bodyOf(definitionOf(member)), [...path, nameOf(member)], `${margin}    `, isClass(member));
      return lines.length > 0
        ? [margin + (isClass(member) ? `class ${nameOf(member)}:` : `def ${nameOf(member)}():`), ...lines]
        : [];
    });
    return [...(docstring.includes('>>>') ? [margin + docstring] : []), ...members];
  }
  return `${linesOf(partsOf(parse(unix(text))), [], '', true).join('\n')}\n`;
}

/** The text that holds a test's examples. `owner` is the dotted name of a docstring's function or class. */
export function examplesOf({ name, text }: SourceFile, owner: string): string {
  if (!name.endsWith('.py')) return unix(text);
  let statements = partsOf(parse(unix(text)));
  for (const part of owner.split('.').filter(Boolean)) {
    const found = statements.findLast((each) => isDefinition(each) && nameOf(each) === part);
    statements = found ? bodyOf(definitionOf(found)) : [];
  }
  const docstring = stringOf(docstringOf(statements)) ?? '';
  const margin = /^[ \t]*(?=>>>)/m.exec(docstring)?.[0] ?? '';
  return docstring.replaceAll(`\n${margin}`, '\n').trim();
}

type Question = Pick<Call, 'text' | 'raises' | 'prints'> & { expect: string };

/** doctest compares text, and cannot tell a value from what is printed. So the form of the text decides. */
function questionsFor(text: string, wanted: string, mayPrint: boolean): Question[] {
  const [, type, message] =
    /^Traceback .*?\n(?:\w+\.)*(\w+)(?:: ([^\n]*))?$/s.exec(wanted.replace(/\n[ .].*/g, '')) ?? [];
  if (type)
    return [{ text, raises: { type, ...(message && { message: true }) }, expect: JSON.stringify(message ?? '') }];
  const printing: Question = {
    text,
    prints: true,
    expect: JSON.stringify(`${wanted.replaceAll('<BLANKLINE>', '')}\n`),
  };
  const written: Question = { text: `repr(${text})`, expect: JSON.stringify(wanted) };
  if (text.startsWith('print(') || wanted.includes('\n')) return [printing];
  const node = expressionOf(wanted);
  if (!isData(node) || node.end - node.start !== wanted.length)
    return [/^(<.*>|[\w.]+\(.*\))$/.test(wanted) ? written : printing];
  // A call's values agree where 2 is 2.0, and doctest's do not.
  const exact = /^[^'"]*\d[^'"]*$/.test(wanted) ? [written] : [];
  return [...(mayPrint && /^[-\d]/.test(wanted) ? [printing] : []), { text, expect: wanted }, ...exact];
}

export function liftExamples(examples: string): Lifted[] {
  const steps: Step[] = [];
  const helpers: string[] = [];
  const lifted: Lifted[] = [];
  for (const [, margin = '', typed = '', output = ''] of examples.matchAll(EXAMPLE)) {
    if (/doctest:.*\+SKIP/.test(typed)) continue;
    const step = stepOf(flatten(typed.replace(/\n[ \t]*\.\.\. ?/g, '\n')).trim());
    const wanted = output.replaceAll(`\n${margin}`, '\n').slice(1).trimEnd();
    const isExact =
      wanted !== '' && !/doctest:/.test(typed) && !/_statement$|_definition$|assignment$/.test(step.node.type);
    for (const { expect, ...question } of isExact ? questionsFor(step.text, wanted, /print/i.test(examples)) : []) {
      const folded = fold(steps, question.text, NO_SCOPE, !question.raises && !question.prints);
      const setup = folded.steps.map(({ text }) => text).join('\n');
      const more = { ...(setup && { setup }), ...(helpers.length > 0 && { helpers: [...helpers] }) };
      lifted.push({ call: { kind: 'call', ...question, text: folded.text, ...more }, expect });
    }
    const survived = () => stepOf(`${block('try', [step.text])}\n${block('except Exception', [])}`);
    if (step.node.type.startsWith('import')) helpers.push(step.text);
    else steps.push({ ...(wanted.startsWith('Traceback') ? survived() : step), isSpent: wanted !== '' });
  }
  return lifted;
}
