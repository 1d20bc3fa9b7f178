/** The variables that a probe may read at a place. */
import { ancestor, child, contains, descendants, type Node, type Program, type Variable } from '../../program/index.js';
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

/** In C++, a member of the object that a method works on. */
function isOwnField(program: Program, name: Node, routine: Node | null): boolean {
  if (program.language !== 'cpp' || !routine || name.field === 'function' || !program.grammar.isReference(name))
    return false;
  const isMethod =
    routine.parent?.type === 'field_declaration_list' ||
    program.grammar.functionName(routine)?.type === 'qualified_identifier';
  const declares = ({ type, text, parent }: Node) =>
    type === 'field_identifier' &&
    text === name.text &&
    /^(field_declaration|(pointer|array)_declarator)$/.test(parent?.type ?? '');
  return isMethod && program.tokens.some(declares);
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
export function namedIn(program: Program, routine: Node | null): Shown[] {
  const found: Shown[] = [];
  const add = (shown: Omit<Shown, 'uses'>, use: Node) => {
    const known = found.find(({ name, variable }) => name === shown.name && variable === shown.variable);
    if (known) known.uses.push(use);
    else found.push({ ...shown, uses: [use] });
  };
  for (const token of program.tokens.slice(routine?.first, routine?.last)) {
    if (token.type !== 'identifier' || functionOf(program, token) !== routine) continue;
    const earlier = found.findLast(
      ({ name, variable }) => name === token.text && variable && contains(variable.scope, token),
    );
    const variable = program.variableAt.get(token) ?? constructed(program, token) ?? earlier?.variable ?? null;
    if (variable ? isConstant(variable) : !isOwnField(program, token, routine)) continue;
    add({ name: token.text, through: null, variable }, token);
    const member = variable && memberAt(program, token, variable);
    if (member) add(member, token.parent as Node);
  }
  return found;
}

/** Whether the statement gives the variable a value however it runs. */
function assigns(node: Node | null | undefined, name: string): boolean {
  if (!node) return false;
  if (node.type === 'assignment_expression') return node.children[0]?.text === name || assigns(node.children[2], name);
  if (node.type === 'if_statement')
    return ['consequence', 'alternative'].every((part) => assigns(child(node, part), name));
  if (node.type === 'for_statement') return node.children.some((each) => each.field === 'init' && assigns(each, name));
  if (descendants(node).some(({ type }) => type === 'break_statement')) return false;
  return /^(block|expression_statement)$/.test(node.type) && node.children.some((each) => assigns(each, name));
}

/** Java refuses to compile a read of a local that may be unset. This errs towards no. */
function isAssigned({ name, binding, routine, uses }: Variable, at: Node, position: number): boolean {
  if (!routine) return !ancestor(at, ({ type }) => type === 'constructor_declaration');
  const declarator = binding?.name.parent;
  if (declarator?.type !== 'variable_declarator') return true;
  if (binding?.value) return contains(declarator.parent?.parent ?? declarator, at);
  const own = uses.filter((use) => contains(at, use));
  const isPlainUse = (use: Node) =>
    use.field !== 'name' && (use.field !== 'left' || use.parent?.children[1]?.text !== '=');
  if (own.length > 0 && own.every(isPlainUse) && !child(at, 'body') && at.type !== 'switch_expression') return true;
  for (let inner: Node | null = at; inner?.parent; inner = inner.parent) {
    const inOrder = /^(block|constructor_body|switch_block_statement_group)$/.test(inner.parent.type);
    const earlier = inner.parent.children.filter(
      ({ start, end, field }) => (inOrder || field === 'init') && start >= declarator.end && end <= position,
    );
    if (earlier.some((each) => assigns(each, name))) return true;
  }
  return false;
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
