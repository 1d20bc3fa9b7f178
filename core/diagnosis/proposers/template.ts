import {
  LITERAL,
  type Node,
  type Program,
  type Range,
  textOf,
  tight,
  typeOf,
  typeOfVariable,
  type Variable,
} from '../../program/index.js';

/*
 * A template is code with holes. `$a` is any node, `$a:int` one of that type, and `$a:name` any variable; a hole's
 * later mentions mean the same code. A template that is matched has one space between its tokens.
 */
const HOLE = /\$([a-z]\w*)(?::(\w+(?:<\w+>)?(?:\[\])?))?/g;
const PATTERN_TOKEN = new RegExp(String.raw`${LITERAL}|not in|is not|\S+`, 'g');

/** The code that each hole stands for. */
export type Filling = ReadonlyMap<string, string>;

type Element = string | { hole: string; type: string | undefined };

const compiled = new Map<string, Element[]>();

function elementsOf(pattern: string): Element[] {
  let elements = compiled.get(pattern);
  if (!elements) {
    elements = (pattern.match(PATTERN_TOKEN) ?? []).map((word) => {
      const [hole] = word.startsWith('$') ? word.matchAll(HOLE) : [];
      return hole ? { hole: hole[1] as string, type: hole[2] } : word;
    });
    compiled.set(pattern, elements);
  }
  return elements;
}

/** How the pattern's holes must be filled to give exactly these tokens, or null if they cannot be. */
export function match(program: Program, pattern: string, range: Pick<Range, 'first' | 'last'>): Filling | null {
  const elements = elementsOf(pattern);
  if (elements.length > range.last - range.first) return null;

  function from(index: number, at: number, filling: Filling): Filling | null {
    const element = elements[index];
    const token = at < range.last ? program.tokens[at] : undefined;
    if (element === undefined || !token) return element === undefined && !token ? filling : null;
    if (typeof element === 'string') return element === token.text ? from(index + 1, at + 1, filling) : null;
    for (let node: Node | null = token; node && node.first === at && node.last <= range.last; node = node.parent) {
      if (node.type === node.text || !hasType(program, node, element.type)) continue;
      const text = textOf(program, node);
      if ((filling.get(element.hole) ?? text) !== text) continue;
      const result = from(index + 1, node.last, new Map(filling).set(element.hole, text));
      if (result) return result;
    }
    return null;
  }
  return from(0, range.first, new Map());
}

function hasType(program: Program, node: Node, type: string | undefined): boolean {
  return type === undefined || (type === 'name' ? program.variableAt.has(node) : typeOf(program, node) === type);
}

export function fill(program: Program, template: string, filling: Filling): string {
  return template.replace(HOLE, (whole: string, hole: string, _type: string, at: number) => {
    const text = filling.get(hole) ?? whole;
    const attached = /[.[]/.test(template.charAt(at + whole.length)) || template.charAt(at - 1) === '!';
    return attached ? tight(program, text) : text;
  });
}

/** The most ways in which one template is filled at one place. */
const MAX_FILLINGS = 30;

/** The template with its remaining holes filled by distinct variables, in every way that their types allow. */
export function instances(
  program: Program,
  template: string,
  variables: Variable[],
  given: Filling = new Map(),
): string[] {
  let fillings = [given];
  for (const [, hole = '', type = 'name'] of template.matchAll(HOLE)) {
    if (fillings[0]?.has(hole)) continue;
    const fitting = variables.filter((variable) => type === 'name' || typeOfVariable(program, variable) === type);
    fillings = fillings
      .flatMap((filling) => {
        const used = [...filling.values()];
        return fitting.filter(({ name }) => !used.includes(name)).map(({ name }) => new Map(filling).set(hole, name));
      })
      .slice(0, MAX_FILLINGS);
  }
  return fillings.map((filling) => fill(program, template, filling));
}
