import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { loadLanguage, type Program, parse } from '../syntax/program.js';
import { type Body, bodiesIn, type Statement, statementsIn } from '../syntax/statements.js';
import { AWKWARD } from '../syntax/testing/programs.js';
import type { Node } from '../syntax/tree.js';
import { compose, type Edit, render } from './edit.js';
import { replaceNode } from './expressions.js';
import { terminated } from './layout.js';
import { NewVariables } from './new-variables.js';
import { deleteBranch, deleteStatement, insertBranch, insertStatements, replaceElse } from './statements.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

function edited(language: Language, source: string, make: (program: Program) => (Edit | null)[]): string {
  const edits = make(parse(language, source)) as Edit[];
  return render(source, compose(edits) ?? []);
}

const statement = (program: Program, index: number) => program.statements[index] as Statement;
const token = (program: Program, text: string) => program.tokens.find((each) => each.text === text) as Node;

/** Each body's statements by their first token, with the inserted calls by name. */
function outline(program: Program): string[][] {
  const bodies = program.routines.flatMap(({ body }) => bodiesIn(body));
  return bodies.map(({ statements }) => statements.map(({ first }) => program.tokens[first]?.text ?? ''));
}

describe.each(LANGUAGES)('%s', (language) => {
  it('puts any set of insertions into the bodies that they were meant for, and keeps every comment', () => {
    const program = parse(language, AWKWARD[language]);
    const bodies = program.routines.flatMap(({ body }) => bodiesIn(body));
    const gaps = bodies.flatMap((body, at) =>
      body.form === 'chain'
        ? []
        : Array.from({ length: body.statements.length + 1 }, (_, index) => ({ body, at, index })),
    );
    const property = fc.property(fc.subarray(gaps, { minLength: 1 }), (chosen) => {
      const edits = chosen.map(({ body, index }, i) =>
        insertStatements(program, body, index, terminated(program, `added${i}()`)),
      );
      const after = parse(language, render(program.source, compose(edits as Edit[]) ?? []));
      const expected = outline(program);
      for (const [i, { at, index }] of [...chosen.entries()].reverse()) expected[at]?.splice(index, 0, `added${i}`);
      expect(after.hasErrors).toBe(false);
      expect(outline(after)).toEqual(expected);
      const comments = (source: string) => source.match(new RegExp(program.grammar.comment, 'g'));
      expect(comments(after.source)).toEqual(comments(program.source));
    });
    fc.assert(property, { seed: 3, numRuns: 40 });
  });

  it('deletes exactly the statement asked for', () => {
    const program = parse(language, AWKWARD[language]);
    for (const each of program.statements) {
      const edit = deleteStatement(program, each);
      if (!edit) continue;
      const after = parse(language, render(program.source, edit.pieces));
      expect(after.hasErrors).toBe(false);
      expect(after.statements.length).toBe(program.statements.length - 1 - each.bodies.flatMap(statementsIn).length);
    }
  });
});

it("gives a bare body braces in its author's style, once for two insertions", () => {
  const source = 'void f()\n{\n\twhile (a)\n\t{\n\t\tif (b)\n\t\t\tc(); // why\n\t}\n}';
  const result = edited('c', source, (program) => {
    const body = statement(program, 1).bodies[0] as Body;
    return [insertStatements(program, body, 0, 'x();'), insertStatements(program, body, 1, 'y();')];
  });
  expect(result).toBe(
    'void f()\n{\n\twhile (a)\n\t{\n\t\tif (b)\n\t\t{\n\t\t\tx();\n\t\t\tc(); // why\n\t\t\ty();\n\t\t}\n\t}\n}',
  );
});

it('keeps a new else from joining an inner if', () => {
  const result = edited('java', 'void f() {\n  if (a)\n    if (b) c();\n}', (program) => [
    replaceElse(program, statement(program, 0), 'd();'),
  ]);
  expect(statement(parse('java', result), 0).bodies).toHaveLength(2);
});

it('adds and drops Python branches', () => {
  const source = 'if a:\n    x()\nelif b:\n    y()\n';
  expect(edited('python', source, (program) => [deleteBranch(program, statement(program, 0))])).toBe(
    'if b:\n    y()\n',
  );
  expect(edited('python', source, (program) => [insertBranch(program, statement(program, 0), 'if c:\n    z()')])).toBe(
    `if c:\n    z()\nel${source}`,
  );
});

it('brackets a replacement only where precedence needs it', () => {
  const replaced = (text: string) =>
    edited('c', 'int f() { return a*b; }', (program) => [replaceNode(program, token(program, 'b'), text)]);
  expect(replaced('b + 1')).toBe('int f() { return a*(b + 1); }');
  expect(replaced('g(b + 1)')).toBe('int f() { return a*g(b + 1); }');
});

it('declares a new variable where the language allows, under a name not in use', () => {
  const declared = (language: Language, source: string) => {
    const variables = new NewVariables(parse(language, 'int f(int value) {\n  return value;\n}'), '');
    expect(variables.name('value', 'int $', new Set())).toBe('temp');
    return variables.declareIn(source);
  };
  const source = 'int f(int value) {\n  temp = value;\n  return temp;\n}';
  expect(declared('java', source)).toBe(source.replace('temp =', 'int temp ='));
  expect(declared('c', source)).toBe(source.replace('temp =', 'int temp;\n  temp ='));
});
