/** Python finds out only as it runs that a name is unknown, or has no value yet. */
import {
  ancestor,
  contains,
  type Edit,
  editOf,
  insertStatements,
  isVisible,
  type Node,
  type Program,
  piece,
  replaceRange,
  together,
  type Variable,
} from '../../../program/index.js';
import { resembles } from '../../compile/remedies/punctuation.js';
import { wordSet } from '../facts/effects.js';
import type { Crash } from './crash.js';

const MODULES = wordSet('math sys random re string collections itertools functools heapq bisect statistics');
const FROM_MODULES = {
  math: 'sqrt floor ceil pi factorial gcd log sin cos',
  collections: 'Counter defaultdict deque OrderedDict',
  functools: 'reduce',
};
const OTHER_SPELLINGS = new Map([
  ['true', 'True'],
  ['false', 'False'],
  ['null', 'None'],
  ['none', 'None'],
  ['length', 'len'],
  ['raw_input', 'input'],
  ['xrange', 'range'],
]);

const isQuoted = ({ text }: Node, { message }: Crash): boolean => message.includes(`'${text}'`);

export function isUnknown(node: Node, crash: Crash): boolean {
  const { program, problem, isPublic } = crash;
  if (node.type !== 'identifier' || !program.grammar.isReference(node)) return false;
  if (isPublic) return crash.message.includes(`name '${node.text}'`);
  const isDefined = program.tokens.some(
    ({ text, field, parent }) => text === node.text && (field === 'name' || parent?.type === 'dotted_name'),
  );
  return (
    !program.variableAt.get(node)?.binding &&
    !isDefined &&
    !node.text.endsWith('Error') &&
    !program.grammar.builtins.includes(node.text) &&
    !problem.settings.prelude.includes(node.text)
  );
}

export function isUnset(node: Node, crash: Crash): boolean {
  const variable = crash.program.variableAt.get(node);
  if (!variable || variable.binding?.parameter) return false;
  if (crash.isPublic) return isQuoted(node, crash);
  const { binding, routine } = variable;
  const holder = binding && ancestor(binding.name, ({ type }) => type === 'block' || type === 'for_statement');
  const isAlwaysSet =
    binding && holder && contains(holder, node) && (binding.name.parent as Node).start < node.start && routine;
  return !isAlwaysSet;
}

function importOf(program: Program, name: string): Edit[] {
  const [module] = Object.entries(FROM_MODULES).find(([, names]) => wordSet(names).has(name)) ?? [];
  const line = MODULES.has(name) ? `import ${name}` : module && `from ${module} import ${name}`;
  return line ? [editOf(program, [piece(0, 0, `${line}\n`)])] : [];
}

function renamed(program: Program, uses: readonly Node[], name: string): Edit | null {
  return together(uses.map((use) => replaceRange(program, use, name)));
}

export function defineName([name]: Node[], { program }: Crash): (Edit | null)[] {
  if (!name) return [];
  const variable = program.variableAt.get(name);
  const uses = variable?.uses ?? program.tokens.filter(({ text, field }) => text === name.text && field === name.field);
  const visible = program.variables.filter((each) => each.binding && each !== variable && isVisible(each, name.end));
  const known = [
    ...visible.map((each) => each.name),
    ...program.routines.map((each) => each.name),
    ...program.grammar.builtins,
  ];
  const spelt = [OTHER_SPELLINGS.get(name.text) ?? [], known.filter((each) => resembles(name.text, each))].flat();
  // A variable that is never read is most likely the same one under another name.
  const idle = variable ? visible.filter((each) => each.uses.length === 1 && each.routine === variable.routine) : [];
  const merged = (each: Variable) =>
    uses.length > 1 && !each.binding?.parameter
      ? renamed(program, each.uses, name.text)
      : renamed(program, uses, each.name);
  return [
    ...importOf(program, name.text),
    ...spelt.slice(0, 1).map((each) => renamed(program, uses, each)),
    ...(idle.length === 1 ? idle.map(merged) : []),
  ];
}

/** For a function that updates a global without saying so, or adds to a total that it never began. */
export function setFirst([name]: Node[], { program }: Crash): (Edit | null)[] {
  const routine = name && program.routines.find((each) => each.name !== '' && contains(each.node, name));
  if (!name || !routine) return [];
  const index = Number(routine.body.statements[0]?.node.children[0]?.type === 'string');
  const first = (text: string) => insertStatements(program, routine.body, index, text);
  if (program.variables.some((each) => each.name === name.text && each.binding && !each.routine))
    return [first(`global ${name.text}`)];
  const isTotal = name.parent?.children[1]?.text === '+=' && !program.variableAt.get(name)?.binding;
  return isTotal ? ['0', '[]', '""'].map((value) => first(`${name.text} = ${value}`)) : [];
}
