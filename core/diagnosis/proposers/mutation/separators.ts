import {
  type Body,
  definitionsOf,
  type Edit,
  firstGap,
  forParts,
  guarded,
  insertStatements,
  joined,
  type Program,
  type Statement,
  statementsIn,
  textOf,
  withoutBrackets,
} from '../../../program/index.js';

/** A place where a program prints nothing, but might have to print a separator or end a line. */
export interface Opening {
  /** Tokens that printing there would add. */
  cost: number;
  print(literal: string): Edit | null;
}

export function prints(program: Program, { first, last, bodies }: Statement): boolean {
  const tokens = bodies.length === 0 ? program.tokens.slice(first, last) : [];
  return tokens.some(({ text }) => program.grammar.printers.includes(text));
}

/** Tests for "another turn follows", made at the end of a loop's body, and for "a turn came before". */
export function turnTests(program: Program, { condition, node }: Statement): { notLast: string[]; notFirst: string[] } {
  const [left, operator, right] = condition ? withoutBrackets(condition).children : [];
  const reads = condition && /\w\s*\(|[^=!<>]=[^=]/.test(textOf(program, condition));
  if (!left || !operator || !right || reads) return { notLast: [], notFirst: [] };
  const [counter, bound] = [textOf(program, left).replace(/\+\+|--/, ''), textOf(program, right)];
  const beforeUpdate = {
    '<=': `${counter} < ${bound}`,
    '>=': `${counter} > ${bound}`,
    '<': `${counter} < ${joined(program, bound, '-', '1')}`,
    '>': `${counter} > ${bound === '0' ? '1' : joined(program, bound, '+', '1')}`,
  }[operator.text];
  const { start, update } = forParts(node);
  const afterUpdate = update.length === 0 ? [`${counter} ${operator.text} ${bound}`] : [];
  const starts = start.flatMap((part) => definitionsOf(program, part));
  return {
    notLast: [...afterUpdate, ...(beforeUpdate ? [beforeUpdate] : [])],
    notFirst: starts.map(({ name, value }) => joined(program, name.text, '!=', textOf(program, value))),
  };
}

/** Between the turns of each loop that prints, and after it. */
export function openingsOf(program: Program): Opening[] {
  const at = (body: Body, index: number, test?: string): Opening => {
    const print = (literal: string): Edit | null => {
      const statement = program.grammar.print(literal);
      const text = test ? guarded(program, test, statement) : statement;
      return insertStatements(program, body, index, text);
    };
    return { cost: print('" "')?.cost ?? 0, print };
  };
  return program.statements.flatMap((loop) => {
    const [body] = loop.bodies;
    if (loop.kind !== 'loop' || !body || !statementsIn(body).some((each) => prints(program, each))) return [];
    const { notLast, notFirst } = turnTests(program, loop);
    return [
      ...notLast.map((test) => at(body, body.statements.length, test)),
      ...notFirst.map((test) => at(body, firstGap(program, body), test)),
      at(loop.parent, loop.parent.statements.indexOf(loop) + 1),
    ];
  });
}
