/** Memory for a pointer that has none. Where the text does not tell how much is wanted, there is no mend. */
import {
  contains,
  type Edit,
  loopsAround,
  type Node,
  type Program,
  plainType,
  replaceRange,
  replaceStatement,
  routineAt,
  spelling,
  statementAt,
  textOf,
  type Variable,
} from '../../../program/index.js';
import { countFor, sweepsOver } from './counting.js';
import { insertAt, insertBeside, redeclaring, withHeader } from './edits.js';
import { changeOf, operatorOf, pathFrom } from './nodes.js';
import { allocation, itemOf, itemType, linkOf, ROOMY } from './storage.js';

const NODE_NAMES = ['newNode', 'fresh'];

function withAllocator(program: Program, edit: Edit | null): Edit | null {
  return program.language === 'c' ? withHeader(program, 'stdlib', edit) : edit;
}

function isIndexed({ parent, field }: Node): boolean {
  return (parent?.type === 'subscript_expression' && field === 'argument') || /^\+/.test(operatorOf(parent));
}

/** A loop fills it, or it is handed on in a program that indexes pointers of its type. */
export function mayBeMany(program: Program, { uses, type, binding }: Variable): boolean {
  const isFilledInLoop = (use: Node): boolean => {
    const statement = changeOf(pathFrom(use)) && statementAt(program, use);
    const loops = statement ? loopsAround(statement.parent) : [];
    return loops.some((loop) => !(binding && contains(loop, binding.name)));
  };
  const isHandedOn = uses.some(({ parent }) => /^(return_statement|argument_list)$/.test(parent?.type ?? ''));
  const alike = isHandedOn ? program.variables.filter((each) => each.type === type) : [];
  return uses.some(isFilledInLoop) || [...uses, ...alike.flatMap((each) => each.uses)].some(isIndexed);
}

/** Gives a local pointer memory where it is declared: as many items as its loops index, or one if one is enough. */
export function allocateAtDeclaration(program: Program, variable: Variable): Edit | null {
  const { binding } = variable;
  const item = itemType(variable);
  if (!binding || !item) return null;
  const count = countFor(program, sweepsOver(program, variable), binding.name.start);
  if (item === 'char' && !count && !binding.value && binding.name.parent)
    return redeclaring(replaceRange(program, binding.name.parent, `${variable.name}[${ROOMY}]`));
  if (!count && (item === 'char' || mayBeMany(program, variable))) return null;
  const value = allocation(program, item, count ?? undefined);
  const edit = binding.value
    ? replaceRange(program, binding.value, value)
    : insertAt(program, binding.name.end, ` = ${value}`);
  return withAllocator(program, redeclaring(edit));
}

/** One item, just before the statement that follows the pointer. */
export function allocateBefore(program: Program, pointer: Node): Edit | null {
  const statement = statementAt(program, pointer);
  if (!statement || isIndexed(pointer)) return null;
  const assignment = `${textOf(program, pointer)} = ${allocation(program, itemOf(program, pointer))};`;
  return withAllocator(program, insertBeside(program, statement, 'before', assignment));
}

/** Whether it points to the struct that has a link to its own kind. */
export function isListPointer(program: Program, variable: Variable): boolean {
  const [link, tag] = [linkOf(program), itemType(variable)?.split(' ').at(-1)];
  return link !== undefined && spelling(program.root).includes(` ${tag} * ${link} ;`);
}

/** Stores the value in a new node before the old head, in a function that does nothing else to the list. */
export function newHead(program: Program, pointer: Node): Edit | null {
  const [head, statement] = [program.variableAt.get(pointer), statementAt(program, pointer)];
  const [routine, link] = [routineAt(program, pointer.start), linkOf(program)];
  const name = NODE_NAMES.find((each) => !program.tokens.some(({ text }) => text === each));
  if (!head || !routine || !name || statement?.parent !== routine.body || statement.start !== pointer.start)
    return null;
  const ends = program.variables.filter((each) => !each.routine && plainType(each.type) === plainType(head.type));
  const uses = head.uses.filter((use) => contains(routine.node, use));
  if (ends.length > 1 || uses.length > 1 || spelling(pathFrom(pointer)).endsWith(` ${link}`)) return null;
  const lines = [
    `${head.type.replace('$', name)} = ${allocation(program, itemOf(program, pointer))};`,
    name + textOf(program, { start: pointer.end, end: statement.end }),
    `${name}->${link} = ${head.name};`,
    `${head.name} = ${name};`,
  ];
  return withAllocator(program, redeclaring(replaceStatement(program, statement, lines.join('\n'))));
}
