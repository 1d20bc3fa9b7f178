import {
  type Body,
  child,
  type Definition,
  definitionsOf,
  distance,
  forParts,
  type Node,
  type Program,
  type Statement,
  wordsOf,
} from '../../../program/index.js';
import { diffNodes, type NodeDiff, sum } from './node-diff.js';
import type { Sketch } from './sketch.js';
import type { Translation } from './translation.js';

/** One way in which the student's routine differs from a peer's. */
export type Difference =
  | { kind: 'nodes'; statement: Statement; diff: NodeDiff; sketch: Sketch }
  | { kind: 'insert'; body: Body; index: number; sketch: Sketch }
  | { kind: 'replace' | 'header' | 'add branch'; statement: Statement; sketch: Sketch }
  | { kind: 'else'; statement: Statement; sketches: Sketch[] }
  | { kind: 'delete' | 'drop branch' | 'drop else'; statement: Statement };

export interface Alignment {
  /** About the number of tokens that must change. */
  cost: number;
  differences: Difference[];
}

/** A statement of the student's, or one name of a declaration. */
interface Item {
  statement: Statement;
  index: number;
  definition: Definition | null;
}

const IMPOSSIBLE: Alignment = { cost: Number.POSITIVE_INFINITY, differences: [] };
const SAME: Alignment = { cost: 0, differences: [] };

function one(cost: number, difference: Difference): Alignment {
  return { cost, differences: [difference] };
}

function plus(a: Alignment, b: Alignment): Alignment {
  return { cost: a.cost + b.cost, differences: [...a.differences, ...b.differences] };
}

function cheapest(...options: Alignment[]): Alignment {
  return options.reduce((best, option) => (option.cost < best.cost ? option : best));
}

/** Lines up the statements of a student's routine with a peer's, as cheaply as possible, from the top down. */
export class Aligner {
  private readonly matches = new Map<Sketch, Map<Node, Alignment>>();
  private readonly sketchWords = new Map<Sketch, string[]>();
  private readonly kept: Set<string>;

  constructor(
    private readonly student: Program,
    private readonly translation: Translation,
  ) {
    this.kept = new Set(translation.mapping.values());
  }

  bodies(body: Body, sketches: Sketch[]): Alignment {
    const items = body.statements.flatMap((statement, index): Item[] => {
      const definitions = definitionsOf(this.student, statement.node);
      if (statement.kind === 'declaration') return definitions.map((definition) => ({ statement, index, definition }));
      return [{ statement, index, definition: definitions[0] ?? null }];
    });
    const insertion = (i: number, sketch: Sketch): Alignment =>
      one(this.words(sketch).length, {
        kind: 'insert',
        body,
        index: items[i]?.index ?? body.statements.length,
        sketch,
      });

    // rest[i][j] is the first move, and the whole cost, of aligning the items from i on with the sketches from j on.
    type Move = { step: Alignment; i: number; j: number; total: number };
    const rest: Move[][] = Array.from({ length: items.length + 1 }, () => []);
    for (let i = items.length; i >= 0; i--) {
      for (let j = sketches.length; j >= 0; j--) {
        const [item, sketch] = [items[i], sketches[j]];
        let best: Move = { step: SAME, i: -1, j: -1, total: item || sketch ? Number.POSITIVE_INFINITY : 0 };
        const consider = (step: Alignment, nextI: number, nextJ: number): void => {
          const total = step.cost + (rest[nextI]?.[nextJ]?.total ?? 0);
          if (total < best.total) best = { step, i: nextI, j: nextJ, total };
        };
        if (item && sketch) consider(this.match(item, sketch), i + 1, j + 1);
        if (item) consider(this.deletion(item), i + 1, j);
        if (sketch) consider(insertion(i, sketch), i, j + 1);
        (rest[i] as Move[])[j] = best;
      }
    }
    let alignment = SAME;
    for (let move = rest[0]?.[0]; move; move = rest[move.i]?.[move.j]) alignment = plus(alignment, move.step);
    return alignment;
  }

  private deletion({ statement, definition }: Item): Alignment {
    if (definition?.declares && this.kept.has(definition.name.text)) return SAME;
    return one(statement.last - statement.first, { kind: 'delete', statement });
  }

  private match(item: Item, sketch: Sketch): Alignment {
    let known = this.matches.get(sketch);
    if (!known) {
      known = new Map();
      this.matches.set(sketch, known);
    }
    const key = item.definition?.name ?? item.statement.node;
    const alignment = known.get(key) ?? this.compare(item, sketch);
    known.set(key, alignment);
    return alignment;
  }

  private compare({ statement, definition }: Item, sketch: Sketch): Alignment {
    const nodes = (...pairs: [Node, Node][]): Alignment => this.nodes(statement, sketch, pairs);
    const theirs = sketch.definition;
    if (definition?.declares) {
      const same = theirs && this.translation.word(theirs.name) === definition.name.text;
      return same ? nodes([definition.name, theirs.name], [definition.value, theirs.value]) : IMPOSSIBLE;
    }
    if (definition && theirs) return nodes([definition.name, theirs.name], [definition.value, theirs.value]);
    if (statement.kind === sketch.kind && statement.bodies.length > 0 && sketch.bodies.length > 0) {
      if (statement.kind === 'if') return this.branches(statement, sketch);
      if (statement.kind === 'loop') return this.loops(statement, sketch);
    }
    const [own, other] = [contentOf(statement.node), contentOf(sketch.node)];
    if (statement.kind === sketch.kind && own && other && !theirs) return nodes([own, other]);
    const cost = distance(wordsOf(this.student, statement), this.words(sketch));
    return cost === 0 ? SAME : one(cost, { kind: 'replace', statement, sketch });
  }

  private nodes(statement: Statement, sketch: Sketch, pairs: [Node | null, Node | null][]): Alignment {
    const diffs = pairs.flatMap(([own, theirs]) =>
      own && theirs ? [diffNodes(this.student, this.translation, own, theirs)] : [],
    );
    const diff = sum(diffs);
    return one(diff.cost, { kind: 'nodes', statement, diff, sketch });
  }

  private branches(statement: Statement, sketch: Sketch): Alignment {
    const [then, otherwise] = statement.bodies as [Body, Body?];
    const [theirThen, theirElse] = sketch.bodies as [Sketch[], Sketch[]?];
    const test = this.nodes(statement, sketch, [[statement.condition, sketch.condition]]);
    const options = [plus(plus(test, this.bodies(then, theirThen)), this.elses(statement, otherwise, theirElse))];

    const [nextOwn, nextTheirs] = [
      otherwise?.form === 'chain' ? otherwise.statements[0] : undefined,
      onlyIf(theirElse),
    ];
    if (nextTheirs) {
      const branch = { ...sketch, bodies: [theirThen] };
      const added = one(this.words(branch).length + 1, { kind: 'add branch', statement, sketch: branch });
      options.push(plus(added, this.match({ statement, index: 0, definition: null }, nextTheirs)));
    }
    if (nextOwn) {
      const dropped = one(nextOwn.first - statement.first, { kind: 'drop branch', statement });
      options.push(plus(dropped, this.match({ statement: nextOwn, index: 0, definition: null }, sketch)));
    }
    return cheapest(...options);
  }

  private elses(statement: Statement, own: Body | undefined, theirs: Sketch[] | undefined): Alignment {
    if (!theirs) return own ? one(own.last - own.first + 1, { kind: 'drop else', statement }) : SAME;
    if (own && own.form !== 'chain') return this.bodies(own, theirs);
    const [nextOwn, nextTheirs] = [own?.statements[0], onlyIf(theirs)];
    if (nextOwn && nextTheirs) return this.match({ statement: nextOwn, index: 0, definition: null }, nextTheirs);
    const cost = distance(own ? wordsOf(this.student, own) : [], [
      '{',
      ...theirs.flatMap((each) => this.words(each)),
      '}',
    ]);
    return one(cost, { kind: 'else', statement, sketches: theirs });
  }

  private loops(statement: Statement, sketch: Sketch): Alignment {
    const inside = this.bodies(statement.bodies[0] as Body, sketch.bodies[0] as Sketch[]);
    const pairs = this.headerPairs(statement, sketch);
    if (pairs) return plus(this.nodes(statement, sketch, pairs), inside);
    if (statement.node.type === 'do_statement') return IMPOSSIBLE;
    const own = wordsOf(this.student, { first: statement.first, last: (statement.bodies[0] as Body).first });
    return plus(one(distance(own, this.headerWords(sketch)), { kind: 'header', statement, sketch }), inside);
  }

  /** The corresponding parts of two loop headers, or null if the headers differ in form. */
  private headerPairs({ node, condition }: Statement, sketch: Sketch): [Node | null, Node | null][] | null {
    const counts = (loop: Node): boolean => loop.type.includes('for');
    const test: [Node | null, Node | null] = [condition, sketch.condition];
    if (!counts(node)) return sketch.condition && (sketch.asWhile || !counts(sketch.node)) ? [test] : null;
    if (sketch.asWhile || node.type !== sketch.node.type || !condition !== !sketch.condition) return null;

    const parts = (program: Program, loop: Node): Node[] => {
      const { start, update } = forParts(loop);
      const starts = start.flatMap((part) => {
        const definitions = definitionsOf(program, part);
        return definitions.length > 0 ? definitions.flatMap(({ name, value }) => [name, value]) : [part];
      });
      const each = ['left', 'name', 'declarator', 'right', 'value'].flatMap((field) => child(loop, field) ?? []);
      return [...starts, ...update, ...each];
    };
    const [own, theirs] = [parts(this.student, node), parts(this.translation.peer.program, sketch.node)];
    return own.length === theirs.length
      ? [test, ...own.map((part, i): [Node, Node] => [part, theirs[i] as Node])]
      : null;
  }

  private headerWords({ node, origin, condition, asWhile }: Sketch): string[] {
    if (condition && (asWhile || node.type === 'do_statement'))
      return ['while', '(', ...this.translation.tokens(condition), ')'];
    return this.translation.tokens({ first: node.first, last: origin?.bodies[0]?.first ?? node.last });
  }

  private words(sketch: Sketch): string[] {
    let words = this.sketchWords.get(sketch);
    if (!words) {
      const { definition, bodies, kind, node } = sketch;
      const inner = bodies.flatMap((body, i) => [
        ...(i > 0 ? ['else'] : []),
        '{',
        ...body.flatMap((each) => this.words(each)),
        '}',
      ]);
      if (definition)
        words = [this.translation.word(definition.name), '=', ...this.translation.tokens(definition.value), ';'];
      else if (bodies.length === 0 || kind === 'other') words = this.translation.tokens(node);
      else words = [...this.headerWords(sketch), ...inner];
      this.sketchWords.set(sketch, words);
    }
    return words;
  }
}

function onlyIf(sketches: Sketch[] | undefined): Sketch | undefined {
  const [first, second] = sketches ?? [];
  return first?.kind === 'if' && first.bodies.length > 0 && !second ? first : undefined;
}

/** The expression of an expression statement or a `return`. */
function contentOf(node: Node): Node | null {
  if (node.type.endsWith('_expression')) return node;
  const parts = node.children.filter(({ type }) => type !== ';' && type !== 'return');
  return /^(expression|return)_statement$/.test(node.type) && parts.length === 1 ? (parts[0] as Node) : null;
}
