/** Ways to read input that work at a keyboard, and not under a grader. */
import { isMatch, type Test } from '../../../problem/index.js';
import {
  ancestor,
  argumentsOf,
  child,
  deleteStatement,
  descendants,
  type Edit,
  editOf,
  indentAt,
  insertStatements,
  lifted,
  loopsAround,
  type Node,
  type Program,
  piece,
  replaceRange,
  routineAt,
  type Statement,
  spelling,
  statementAt,
  structural,
  together,
} from '../../../program/index.js';
import { callsIn, nextAfter, printsOutput, readsInput } from './effects.js';
import type { Detector } from './fact.js';

interface Prompt {
  literal: Node;
  removal: Edit | null;
}

/** The one piece of text that a statement prints, if it prints nothing else and a read comes next. */
function announcement(program: Program, statement: Statement): Prompt[] {
  const next = nextAfter(statement);
  const tokens = statement.kind === 'simple' ? program.tokens.slice(statement.first, statement.last) : [];
  const literal = tokens.find(({ type }) => program.grammar.strings.includes(type));
  const isFixed =
    !tokens.some((token) => program.variableAt.has(token)) &&
    printsOutput(statement.node) &&
    !readsInput(statement.node);
  const reads = next?.bodies.length === 0 && readsInput(next.node);
  return literal && isFixed && reads ? [{ literal, removal: deleteStatement(program, statement) }] : [];
}

function promptsIn(program: Program): Prompt[] {
  const asked = callsIn(program, program.root).flatMap((call) => {
    const [literal] = child(call, 'function')?.text === 'input' ? argumentsOf(call) : [];
    return literal?.type === 'string'
      ? { literal, removal: editOf(program, [piece(literal.start, literal.end, '')]) }
      : [];
  });
  return [...asked, ...program.statements.flatMap((statement) => announcement(program, statement))];
}

/** Whether the test looks only for some text, wherever on a line it is. */
const allowsPrompts = ({ compare }: Test): boolean => isMatch(compare) && !compare.pattern?.includes('^');

export const prompts: Detector = ({ program, problem, reference, failure }) => {
  if (problem.tests.every(allowsPrompts) || (failure && allowsPrompts(failure.test))) return [];
  if (!failure || failure.test.input.kind === 'call' || promptsIn(reference).length > 0) return [];
  const isUnwanted = ({ literal }: Prompt): boolean => {
    const words = (/["']+([^"'\\{]*)/.exec(literal.text.replaceAll('\\n', ''))?.[1] ?? '').trim();
    // What is nearly the expected text is an answer that is misspelt.
    const isNear = failure.test.expected.toLowerCase().includes(words.toLowerCase().slice(0, 4));
    // Nor is an answer that belongs to another input a prompt.
    const isExpected = isNear || problem.tests.some(({ expected }) => expected.split('\n').includes(words));
    return words !== '' && failure.run.output.includes(words) && !isExpected;
  };
  const unwanted = promptsIn(program).filter(isUnwanted);
  const mends = [together(unwanted.map(({ removal }) => removal))];
  return unwanted.slice(0, 1).map(({ literal }) => ({ at: literal, cause: 'prompt-printed', certain: true, mends }));
};

/** Makes every reader the first one, which is put where all can see it. */
function oneReader(program: Program, declarations: Statement[]): Edit | null {
  const variables = declarations.flatMap((each) =>
    program.variables.filter(({ binding }) => binding?.value && statementAt(program, binding.name) === each),
  );
  const [first, ...others] = declarations;
  const routine = first && routineAt(program, first.start);
  if (!first || !routine || variables.length !== declarations.length) return null;
  const name = variables[0]?.name ?? '';
  const renamed = variables
    .flatMap(({ uses }) => uses.slice(1))
    .flatMap((use) => replaceRange(program, use, name) ?? []);
  const removed = others.map((each) => deleteStatement(program, each));
  const isLocal = routine.name === 'main' && others.every(({ start }) => routineAt(program, start) === routine);
  if (isLocal && first.parent === routine.body) return together([...removed, ...renamed]);
  const { start } = routine.node;
  const index = routine.body.statements.findIndex(({ end }) => end > first.start);
  const hoisted = isLocal
    ? insertStatements(program, routine.body, index, lifted(program, first))
    : editOf(program, [
        structural(piece(start, start, `static ${lifted(program, first)}\n\n${indentAt(program, start)}`)),
      ]);
  const declared = hoisted && { ...hoisted, pieces: hoisted.pieces.map(structural) };
  return together([declared, deleteStatement(program, first), ...removed, ...renamed]);
}

/** Each Java reader takes a whole buffer of input, so a second one finds nothing left. */
export const severalReaders: Detector = ({ program }) => {
  const made = descendants(program.root).filter(
    (node) =>
      node.type === 'object_creation_expression' &&
      /^new [\w .]*(Scanner|InputStreamReader) \( System \. in \)$/.test(spelling(node)),
  );
  const statements = made.flatMap((node) => statementAt(program, node) ?? []);
  const isRepeated = (statement: Statement): boolean => {
    const name = routineAt(program, statement.start)?.name;
    const calls = program.tokens.filter(({ text, parent }) => text === name && parent?.type === 'method_invocation');
    return (
      loopsAround(statement.parent).length > 0 ||
      calls.length > 1 ||
      calls.some((call) => ancestor(call, ({ type }) => /for_|while_|do_/.test(type)))
    );
  };
  const at = made[1] ?? statements.find(isRepeated);
  if (!at) return [];
  // A reader that is never read from takes nothing.
  const isUnread = (node: Node): boolean =>
    program.variables.some(({ binding, uses }) => binding?.value === node && uses.length === 1);
  return [
    {
      at,
      cause: 'several-readers',
      certain: !made.some(isUnread),
      mends: statements.length === made.length ? [oneReader(program, statements)] : [],
    },
  ];
};
