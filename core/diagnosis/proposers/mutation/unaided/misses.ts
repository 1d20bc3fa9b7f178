/** What the proposers of this folder draw on. */
import type { Call, Run } from '../../../../../sandboxes/sandbox.js';
import type { Test } from '../../../../problem/index.js';
import type { Node, Program } from '../../../../program/index.js';
import type { Context } from '../../proposer.js';

/** A check that the program fails. */
export interface Miss {
  test: Test;
  call: Call;
  run: Run;
}

export function missesOf({ task, runs }: Context): Miss[] {
  return task.checks.flatMap((check) => {
    const [test, run] = [task.tests[check], runs[check]];
    return test?.input.kind === 'call' && run && task.credit(check, run) < 1 ? { test, call: test.input, run } : [];
  });
}

/** Without docstrings and the names of headers. */
export function stringsIn({ tokens, grammar }: Program): Node[] {
  const isText = ({ parent }: Node): boolean => !/^(expression_statement|preproc_include)$/.test(parent?.type ?? '');
  return tokens.filter((token) => grammar.strings.includes(token.type) && isText(token));
}

export interface Literal {
  /** With any prefix, such as Python's `f`. */
  open: string;
  inside: string;
  close: string;
}

export function literalOf({ text }: Node): Literal {
  const [, prefix = '', close = '', inside = ''] = /^(\w*)("""|'''|["'])(.*)\2$/s.exec(text) ?? [];
  return { open: prefix + close, inside, close };
}

/** The same literal with another text, in which its own quotation mark is escaped. */
export function withText({ open, close }: Literal, inside: string): string {
  const escaped =
    close.length > 1
      ? inside
      : inside.replace(new RegExp(`\\\\.|${close}`, 'g'), (found) => (found === close ? `\\${close}` : found));
  return open + escaped + close;
}

/** Whether the code makes the library call of this template, or one that serves for it. */
export function isUsedIn(code: string, template: string): boolean {
  const name = /\w+(?=\()|\[::/.exec(template)?.[0] ?? template;
  if (/^(to)?lower/i.test(name)) return /lower|casefold/i.test(code);
  return code.includes(/^(to|is|\[)/.test(name) ? name : `${name}(`);
}
