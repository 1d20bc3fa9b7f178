/** The variables that a probe may read at a place. */
import { ancestor, child, contains, type Node, type Program, type Variable } from '../../program/index.js';
import { isAssigned } from './assigned.js';
import { isNative } from './expressions.js';

/** Each costs the compiler some time at every statement. */
const MAX_VARIABLES = 14;

/** A variable, or a member of one. */
export interface Shown {
  name: string;
  /** The pointer that has to be sound for it to be read. */
  through: string | null;
  /** Where the function names it. */
  uses: Node[];
  variable: Variable | null;
}

export function functionOf({ grammar }: Program, node: Node): Node | null {
  return ancestor(node, ({ type }) => grammar.functions.includes(type));
}

export function isConstant({ binding }: Variable): boolean {
  return /^(preproc_def|enumerator)$/.test(binding?.name.parent?.type ?? '');
}

/** `p.x` or `p->next`, where the name is `p`. Java's would throw on null. */
function memberAt(program: Program, name: Node, variable: Variable): Omit<Shown, 'uses'> | null {
  const { parent } = name;
  const [base, operator, member] = parent?.children ?? [];
  if (!parent || !/^(field_expression|attribute)$/.test(parent.type) || parent.field === 'function') return null;
  if (base !== name || !operator || !member?.text) return null;
  const isPointer = operator.text === '->';
  // An iterator's arrow runs code, and a bit field has no address.
  if (isPointer && program.language === 'cpp' && !variable.type.includes('*')) return null;
  if (isNative(program) && /\w\s*:\s*\d+\s*;\s*(unsigned|int|\})/.test(program.source)) return null;
  return { name: name.text + operator.text + member.text, through: isPointer ? name.text : null, variable };
}

/** Java's `this.x`, or `this->x` in C++, where the token is `this`. */
function ownMemberAt({ variables, language }: Program, { parent, text }: Node): Omit<Shown, 'uses'> | null {
  const [, operator, member] = parent?.children ?? [];
  if (!/^field_(access|expression)$/.test(parent?.type ?? '') || parent?.field === 'function') return null;
  if (text !== 'this' || parent?.children[0]?.text !== text || !operator || !member?.text) return null;
  const field = variables.find(({ name, routine }) => language === 'java' && name === member.text && !routine);
  return { name: text + operator.text + member.text, through: null, variable: field ?? null };
}

/** A C++ class may be declared in one of the `headers`. */
function isField(program: Program, headers: readonly Program[], name: string): boolean {
  const declares = ({ type, text, parent }: Node) =>
    type === 'field_identifier' &&
    text === name &&
    /^(field_declaration|(pointer|array|reference)_declarator)$/.test(parent?.type ?? '');
  return [program, ...headers].some(({ tokens }) => tokens.some(declares));
}

/** In C++, a member of the object that a method works on. */
function isOwnField(program: Program, headers: readonly Program[], name: Node, routine: Node | null): boolean {
  if (program.language !== 'cpp' || !routine || name.field === 'function' || !program.grammar.isReference(name))
    return false;
  const isMethod =
    routine.parent?.type === 'field_declaration_list' ||
    program.grammar.functionName(routine)?.type === 'qualified_identifier';
  return isMethod && isField(program, headers, name.text);
}

/** C++'s `vector<int> v(n);`, which the parser takes for the declaration of a function. */
function constructed({ variableAt }: Program, name: Node): Variable | null {
  const declarator = name.parent;
  const block = declarator?.type === 'function_declarator' ? declarator.parent?.parent : null;
  if (!declarator || block?.type !== 'compound_statement' || variableAt.has(name)) return null;
  if (!/^(template_type|qualified_identifier)$/.test(child(declarator.parent, 'type')?.type ?? '')) return null;
  const binding = { name, type: '', value: declarator, parameter: false };
  return { name: name.text, type: '', routine: null, scope: { start: name.start, end: block.end }, binding, uses: [] };
}

/** Everything that a function, or the top level of a script, names. */
export function namedIn(program: Program, headers: readonly Program[], routine: Node | null): Shown[] {
  const found: Shown[] = [];
  const add = (shown: Omit<Shown, 'uses'>, use: Node) => {
    const known = found.find(({ name, variable }) => name === shown.name && variable === shown.variable);
    if (known) known.uses.push(use);
    else found.push({ ...shown, uses: [use] });
  };
  for (const token of program.tokens.slice(routine?.first, routine?.last)) {
    if (!/^(identifier|this|field_identifier)$/.test(token.type) || functionOf(program, token) !== routine) continue;
    if (token.type !== 'identifier') {
      const isSet = token.parent?.type === 'field_initializer' && isField(program, headers, token.text);
      const own = isSet ? { name: `this->${token.text}`, through: null, variable: null } : ownMemberAt(program, token);
      if (own) add(own, token.parent as Node);
      continue;
    }
    const earlier = found.findLast(
      ({ name, variable }) => name === token.text && variable && contains(variable.scope, token),
    );
    const variable = program.variableAt.get(token) ?? constructed(program, token) ?? earlier?.variable ?? null;
    if (variable ? isConstant(variable) : !isOwnField(program, headers, token, routine)) continue;
    add({ name: token.text, through: null, variable }, token);
    const member = variable && memberAt(program, token, variable);
    if (member) add(member, token.parent as Node);
  }
  return found;
}

function isDeclared({ scope, binding }: Variable, position: number): boolean {
  const declared = binding?.value?.end ?? binding?.name.end ?? 0;
  return (
    scope.start <= position && position <= scope.end && (declared <= position || binding?.name.start !== scope.start)
  );
}

/** Those of `named` that can be read at a position in or beside the node `at`. */
export function inScope(program: Program, named: readonly Shown[], at: Node, position: number): Shown[] {
  const declared = named.filter(({ variable }) => {
    if (!variable || !program.grammar.typed) return true;
    // A loop's own variable ends where the loop's last statement does.
    return isDeclared(variable, position) && (position < variable.scope.end || variable.scope.start < at.end);
  });
  const start = ({ variable }: Shown) => variable?.scope.start ?? -1;
  const root = ({ name }: Shown) => name.split(/\.|->/, 1)[0];
  const isHidden = (shown: Shown) =>
    declared.some(
      (other) =>
        root(other) === root(shown) &&
        (program.grammar.typed
          ? start(other) > start(shown)
          : other.name === shown.name && declared.indexOf(other) < declared.indexOf(shown)),
    );
  const readable = declared.filter(
    (shown) =>
      !isHidden(shown) && (program.language !== 'java' || !shown.variable || isAssigned(shown.variable, at, position)),
  );
  const distance = ({ uses }: Shown) =>
    Math.min(...uses.map((use) => (contains(at, use) ? 0 : Math.abs(use.start - position))));
  const nearest = readable.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_VARIABLES);
  return readable.filter((shown) => nearest.includes(shown));
}
