/** Linked lists in C and C++ that lose their nodes, and globals that never get what was meant for them. */
import {
  child,
  deleteStatement,
  descendants,
  type Edit,
  type Node,
  type Program,
  plainType,
  replaceRange,
  type Statement,
  spelling,
  statementAt,
  textOf,
  together,
  type Variable,
} from '../../../program/index.js';
import { insertBeside, redeclaring } from '../native/edits.js';
import { isStatic, onTheHeap } from '../native/lifetime.js';
import { baseOf, changeOf, isNull, isSame, operatorOf, pathFrom } from '../native/nodes.js';
import { linkOf, storagesOf } from '../native/storage.js';
import { laterUses } from '../native/unset.js';
import { assignmentOf, mayChange, nextAfter, usesIn } from './effects.js';
import type { Detector, Fact } from './fact.js';
import { nativeVariables } from './records.js';

/** `head = node; node->next = head;` */
export const selfLinks: Detector = ({ program }) =>
  program.statements.flatMap((first): Fact[] => {
    const second = nextAfter(first);
    const [moved, linked] = [assignmentOf(program, first), second && assignmentOf(program, second)];
    if (!second || !moved || !linked || operatorOf(linked.target) !== '->') return [];
    const sides = [baseOf(linked.target), linked.value];
    if (![moved.target, moved.value].every((each) => sides.some((side) => isSame(side, each)))) return [];
    // A ring begins in just this way, and is walked until its start comes round again.
    const isRing = spelling(program.root).includes(`!= ${spelling(moved.target)} `);
    const link = `${textOf(program, moved.value)}->${child(linked.target, 'field')?.text} = ${textOf(program, moved.target)};`;
    const mend = together([insertBeside(program, first, 'before', link), deleteStatement(program, second)]);
    const names = { name: textOf(program, moved.target) };
    return isRing ? [] : [{ at: second, cause: 'self-link', names, certain: true, mends: [mend] }];
  });

/** A node that a function allocates and stores one of its parameters in. */
interface NewNode {
  variable: Variable;
  /** The only global that could be the head of its list. */
  head: Variable | undefined;
  link: string;
  /** The value that its link is given. */
  linked: Node | null;
  lastFilled: Statement;
}

function newNodes(program: Program): NewNode[] {
  const link = linkOf(program);
  return (link ? nativeVariables(program) : []).flatMap((variable) => {
    const [storage] = storagesOf(variable);
    const stores = variable.uses.flatMap((use) => (operatorOf(use.parent) === '->' && changeOf(pathFrom(use))) || []);
    const isGiven = (store: Node) => program.variableAt.get(child(store, 'right') ?? store)?.binding?.parameter;
    const lastFilled = stores.map((store) => statementAt(program, store)).at(-1);
    if (!link || !variable.routine || storage?.count !== null || !lastFilled || !stores.some(isGiven)) return [];
    const heads = program.variables.filter(
      (each) => !each.routine && plainType(each.type) === plainType(variable.type),
    );
    const linked = child(
      stores.find((store) => child(child(store, 'left'), 'field')?.text === link),
      'right',
    );
    return { variable, head: heads.length === 1 ? heads[0] : undefined, link, linked, lastFilled };
  });
}

function linkedTo(program: Program, { variable, link, linked, lastFilled }: NewNode, head: string): Edit | null {
  if (linked) return replaceRange(program, linked, head);
  return insertBeside(program, lastFilled, 'after', `${variable.name}->${link} = ${head};`);
}

function looseNode(program: Program, node: NewNode): Fact[] {
  const { variable, head, link, linked, lastFilled } = node;
  const { name, routine } = variable;
  const isLocalUse = (use: Node): boolean => use.field === 'left' || /^(->|!|==|!=)$/.test(operatorOf(use.parent));
  const [kept, ...more] = laterUses(variable).filter((use) => !isLocalUse(use));
  const isLinked = linked !== null && !isNull(linked);
  if (!kept) {
    const holder = isLinked ? (program.variableAt.get(linked) === head ? head : undefined) : head;
    const linking = linked ? '' : `${name}->${link} = ${holder?.name};\n`;
    const mend =
      holder && (isLinked || !linked)
        ? insertBeside(program, lastFilled, 'after', `${linking}${holder.name} = ${name};`)
        : null;
    return [{ at: lastFilled, cause: 'lost-node', names: { name }, certain: true, mends: [mend] }];
  }
  const store = statementAt(program, kept);
  const target = store && assignmentOf(program, store)?.target;
  if (!head || !routine || isLinked || more.length > 0 || !target || program.variableAt.get(target) !== head) return [];
  if (usesIn(routine.node, head.uses).length > 1) return [];
  const mends = lastFilled.end <= target.start ? [linkedTo(program, node, head.name)] : [];
  return [{ at: target, cause: 'list-dropped', names: { name: head.name }, certain: true, mends }];
}

/** A new node that nothing points to afterwards, or that takes the place of the whole list. */
export const looseNodes: Detector = ({ program }) => newNodes(program).flatMap((node) => looseNode(program, node));

/** `head = &node;` in a function whose `node` is local. */
export const keptLocals: Detector = ({ program }) =>
  program.statements.flatMap((statement): Fact[] => {
    const { target, value } = assignmentOf(program, statement) ?? {};
    const local = operatorOf(value) === '&' ? program.variableAt.get(child(value, 'argument') as Node) : undefined;
    if (!target || !local?.binding || program.variableAt.get(target)?.routine !== null) return [];
    const { routine, type, name } = local;
    if (!routine || routine.name === 'main' || isStatic(program, local) || type.includes('&')) return [];
    // The pointer may serve only the calls that follow.
    const certain = !descendants(routine.node).some(
      ({ type, start }) => type === 'call_expression' && start > statement.end,
    );
    return [{ at: statement, cause: 'local-kept', names: { name }, certain, mends: [onTheHeap(program, local)] }];
  });

function hiding(program: Program, global: Variable): Fact[] {
  const local = program.variables.find(
    (each) => each.routine && each.name === global.name && each.type === global.type && !each.binding?.parameter,
  );
  const { name, value } = local?.binding ?? {};
  const declaration = name && statementAt(program, name);
  if (!name || declaration?.kind !== 'declaration') return [];
  const isAlone = !declaration.node.children.some(({ text }) => text === ',');
  const mend = value
    ? replaceRange(program, { start: declaration.start, end: name.start }, '')
    : deleteStatement(program, declaration);
  const mends = isAlone ? [redeclaring(mend)] : [];
  return [{ at: name, cause: 'hides-global', names: { name: global.name }, certain: true, mends }];
}

const isAliased = ({ type }: Variable, { field }: Node): boolean =>
  type.includes('[') && (field === 'right' || field === 'value');

/** Globals that are read and never given a value: a local of that name gets it, or the name was meant as a letter. */
export const unsetGlobals: Detector = ({ program }) => {
  const unset = nativeVariables(program).filter(
    (each) =>
      !each.routine &&
      !/const|extern/.test(each.type) &&
      (!each.binding?.value || isNull(each.binding.value)) &&
      laterUses(each).length > 0 &&
      !laterUses(each).some((use) => mayChange(program, use) || isAliased(each, use)),
  );
  const letters = unset.filter(({ type, name }) => type === 'char $' && name.length === 1).flatMap(laterUses);
  const quoted = together(letters.map((use) => replaceRange(program, use, `'${use.text}'`)));
  const [first] = letters.toSorted((a, b) => a.start - b.start);
  return [
    ...unset.flatMap((global) => hiding(program, global)),
    ...(first
      ? [{ at: first, cause: 'letter-as-variable', names: { name: first.text }, certain: true, mends: [quoted] }]
      : []),
  ];
};
