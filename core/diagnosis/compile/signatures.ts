/** Makes a function's declaration in a header and its definition agree. */
import {
  ancestor,
  child,
  descendants,
  type Edit,
  editOf,
  lineAt,
  type Node,
  type Program,
  piece,
  replaceRange,
  spelling,
  textOf,
  together,
} from '../../program/index.js';

/** A function's head, in a prototype or a definition. */
export interface Head {
  program: Program;
  /** The whole declaration or definition. */
  node: Node;
  /** From its name to its qualifiers. */
  declarator: Node;
}

export function headsOf(program: Program, name: string): Head[] {
  return descendants(program.root).flatMap((declarator) => {
    const written = declarator.type === 'function_declarator' ? child(declarator, 'declarator') : null;
    const node =
      written && ancestor(declarator, ({ type }) => /^((field_)?declaration|function_definition)$/.test(type));
    const isNamed = written && spelling(written).replaceAll(' ', '').split('::').at(-1) === name;
    return node && isNamed ? { program, node, declarator } : [];
  });
}

const isDefinition = ({ node }: Head): boolean => node.type === 'function_definition';

function parametersOf({ declarator }: Head): Node[] {
  return child(declarator, 'parameters')?.children.filter(({ type }) => type.includes('parameter')) ?? [];
}

const nameIn = (parameter: Node): Node | undefined => descendants(parameter).find(({ type }) => type === 'identifier');

/** The other head's parameter, under this one's name and without a default. */
function parameterLike(own: Node, { program }: Head, theirs: Node): string {
  const [name, theirName] = [nameIn(own), nameIn(theirs)];
  const text = textOf(program, theirs).replace(/\s*=.*/s, '');
  if (!name) return text;
  if (!theirName) return `${text} ${name.text}`;
  return text.slice(0, theirName.start - theirs.start) + name.text + text.slice(theirName.end - theirs.start);
}

/** Gives a head the other's result, parameters and qualifiers. Null if they differ in their number of parameters. */
export function agreeingWith(own: Head, other: Head): Edit | null {
  const { program } = own;
  const [mine, theirs] = [parametersOf(own), parametersOf(other)];
  if (mine.length !== theirs.length) return null;
  const result = ({ node, declarator }: Head) => ({ start: node.start, end: declarator.start });
  const qualifiers = ({ declarator }: Head) => ({
    start: child(declarator, 'parameters')?.end ?? 0,
    end: declarator.end,
  });
  const copied = (part: typeof result): string =>
    textOf(other.program, part(other)).replace(/\s*\boverride\b|\b(static|extern|virtual|explicit|inline)\s+/g, '');
  const edits = [
    replaceRange(program, result(own), copied(result)),
    ...mine.map((each, i) => replaceRange(program, each, parameterLike(each, other, theirs[i] as Node))),
    replaceRange(program, qualifiers(own), copied(qualifiers)),
  ];
  return together(edits.filter((edit) => edit !== null));
}

/** Declares in a header, after its last declaration, a function that another file defines outside any class. */
export function prototypeIn(header: Program, heads: Head[]): { line: number; edit: Edit } | null {
  const head = heads.find(
    (each) => isDefinition(each) && !spelling(each.declarator.children[0] as Node).includes('::'),
  );
  if (!head) return null;
  const text = textOf(head.program, { start: head.node.start, end: head.declarator.end });
  const closer = descendants(header.root)
    .findLast(({ type }) => type === 'declaration_list')
    ?.children.at(-1);
  const at = (closer ?? header.tokens.findLast(({ text: word }) => word === '#endif'))?.start ?? header.source.length;
  return { line: lineAt(header.source, at), edit: editOf(header, [piece(at, at, `${text};\n`)]) };
}

/** Promises that a method leaves its object as it is. Only where it is declared and defined at once. */
export function madeConstant(head: Head): Edit | null {
  const { program, node, declarator } = head;
  const isInClass = isDefinition(head) && node.parent?.type === 'field_declaration_list';
  return isInClass ? editOf(program, [piece(declarator.end, declarator.end, ' const')]) : null;
}
