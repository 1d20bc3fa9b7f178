/** Makes a copy of a program with a probe at each statement, condition and watched expression. */
import type { Span } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import {
  child,
  contains,
  descendants,
  indentAt,
  lineAt,
  type Node,
  type Program,
  type Statement,
  textOf,
  typeOfVariable,
  type Variable,
  withoutBrackets,
} from '../../program/index.js';
import { type Around, DIALECTS, type Dialect } from './dialects.js';
import { isLiteral, isNative, isPlace, isRead, isWatchable } from './expressions.js';
import { functionOf, inScope, namedIn, type Shown } from './scope.js';
import type { Moment } from './trace.js';

/** A place at which moments happen. */
export interface Site extends Pick<Moment, 'kind' | 'line' | 'within' | 'start' | 'end'> {
  /** The variables that are logged as it begins, and as it ends. */
  before: string[];
  after: string[];
  /** Those whose values it uses. */
  reads: string[];
  /** What a `return` gives: a watch's number, or a literal. */
  returns?: number | string;
}

export interface Instrumented {
  source: string;
  sites: Site[];
  /** The names of the ints that hold characters, as `getchar` gives them. */
  letters: string[];
  /** Those that were not asked for serve the tracer itself. */
  watches: (Span & { name: string; isWanted: boolean; reads: string[] })[];
}

const NUMBER_TYPE = /^(unsigned|signed|short|long|int|char|float|double|bool|size_t|u?int(8|16|32|64)_t)$/;

class Instrumenter {
  readonly sites: Site[] = [];
  readonly watches: Node[] = [];
  private readonly wraps: (Span & { around: Around })[] = [];
  private readonly named = new Map<Node | null, Shown[]>();
  private readonly dialect: Dialect;

  constructor(
    private readonly program: Program,
    private readonly headers: readonly Program[],
  ) {
    this.dialect = DIALECTS[program.language];
  }

  /** Of two wraps of one span, the earlier goes outside. */
  private wrap({ start, end }: Span, around: Around): void {
    this.wraps.push({ start, end, around });
  }

  private visible(at: Node, position: number): Shown[] {
    const routine = functionOf(this.program, at);
    const named = this.named.get(routine) ?? namedIn(this.program, this.headers, routine);
    this.named.set(routine, named);
    return inScope(this.program, named, at, position);
  }

  private addSite(kind: Site['kind'], span: Span, at: Node, position = at.start) {
    const { program } = this;
    const before = this.visible(at, position);
    const ends = kind === 'statement' || kind === 'condition';
    const own = ({ uses }: Shown) => uses.filter((use) => contains(span, use));
    const named = ends ? this.visible(at, at.end).filter((shown) => own(shown).length > 0) : [];
    const isUsed = (use: Node) =>
      isRead(program, use) ||
      /^(\+\+|--|[-+*/%]=)$/.test(use.parent?.children.find((each) => each !== use)?.text ?? '');
    const routine = functionOf(program, at);
    const name = routine && program.grammar.functionName(routine);
    const site: Site = {
      kind,
      start: span.start,
      end: span.end,
      line: lineAt(program.source, span.start),
      within: name ? textOf(program, name) : '',
      before: before.map((shown) => shown.name),
      after: named.map((shown) => shown.name),
      reads: before
        .filter((shown) => own(shown).some(isUsed) && !(kind === 'condition' && own(shown).some((use) => !isUsed(use))))
        .map((shown) => shown.name),
    };
    return { site, id: this.sites.push(site) - 1, before, after: named };
  }

  /** A probe as a statement, to go before the statement `next`. Python's compound statements begin a line. */
  private leading(probe: string, next: Node | undefined): string {
    const isCompound = !this.program.grammar.braces && next && descendants(next).some(({ type }) => type === 'block');
    return isCompound ? `${probe}\n${indentAt(this.program, next.start)}` : `${probe}; `;
  }

  /** Puts a moment at the start of a function's or a loop's body. */
  private atStartOf(body: Node, kind: 'call' | 'pass', [open, close]: Around): void {
    const { grammar, tokens } = this.program;
    const head = { start: (body.parent as Node).start, end: tokens[body.first - 1]?.end ?? body.start };
    const isBraced = grammar.braces && body.children[0]?.text === '{';
    const [brace, first] = body.children;
    // A Java constructor has to begin with its call of another.
    const opening = first?.type === 'explicit_constructor_invocation' ? first : brace;
    const inside = isBraced && opening ? { start: opening.end, end: body.end - 1 } : body;
    const { id, before } = this.addSite(kind, head, isBraced ? (brace as Node) : body, inside.start);
    const probe = open + this.leading(this.dialect.at(id, before), body.children[0]);
    this.wrap(inside, isBraced || !grammar.braces ? [probe, close] : [`{ ${probe}`, ' }']);
  }

  addFunction(definition: Node): void {
    const body = child(definition, 'body');
    if (body && !/\bconstexpr\b/.test(this.program.source.slice(definition.start, body.start)))
      this.atStartOf(body, 'call', this.dialect.frame);
  }

  private addCondition(condition: Node): void {
    const { id, before, after } = this.addSite('condition', condition, condition);
    this.wrap(condition, this.dialect.test(id, before, after));
  }

  private addLoop({ node, condition }: Statement): void {
    const body = child(node, 'body');
    const head = { start: node.start, end: this.program.tokens[(body ?? node).first - 1]?.end ?? node.end };
    const { id, before } = this.addSite('loop', head, node);
    this.wrap(node, [this.leading(this.dialect.at(id, before), node), '']);
    // Java knows that nothing follows `while (true)`, and would not with a probe in it.
    if (condition && !isLiteral(this.program, withoutBrackets(condition))) this.addCondition(condition);
    else if (body) this.atStartOf(body, 'pass', ['', '']);
  }

  private addReturn(site: Site, statement: Node): void {
    const { program } = this;
    const value = statement.children[1];
    if (!value || value.text === ';') return;
    const routine = functionOf(program, statement);
    const type = child(routine, 'type');
    const words =
      type && child(routine, 'declarator')?.type === 'function_declarator'
        ? descendants(type).flatMap(({ text }) => text || [])
        : [];
    const isNumber = isNative(program) && words.length > 0 && words.every((word) => NUMBER_TYPE.test(word));
    if (isNumber) {
      // What is returned is what the function's type makes of the value.
      site.returns = this.watches.push(statement) - 1;
      this.wrap(value, [` RUNG_SEE(${site.returns}, (${words.join(' ')})(`, '))']);
    } else if (isLiteral(program, value)) site.returns = textOf(program, value);
    else if (isWatchable(program, value) && words[0] !== 'void') site.returns = this.addWatch(value);
  }

  addStatement(statement: Statement): void {
    const { node, kind, condition, parent } = statement;
    if (parent.form === 'bare' && kind !== 'if') this.wrap(node, ['{ ', ' }']);
    if (kind === 'loop') this.addLoop(statement);
    else if (kind === 'if') {
      if (condition && condition.type !== 'declaration') this.addCondition(condition);
    } else if (kind === 'other') {
      const subject = node.type.startsWith('switch_') ? child(node, 'condition') : null;
      if (!subject) return;
      const { id, before } = this.addSite('statement', { start: node.start, end: subject.end }, subject);
      this.wrap(node, [`${this.dialect.at(id, before)}; `, '']);
    } else {
      const { site, id, before, after } = this.addSite('statement', node, node);
      const end = this.program.grammar.braces
        ? ` ${this.dialect.done(id, after)};`
        : `; ${this.dialect.done(id, after)}`;
      this.wrap(node, [`${this.dialect.at(id, before)}; `, kind === 'return' || kind === 'jump' ? '' : end]);
      if (kind === 'return') this.addReturn(site, node);
    }
  }

  addWatch(node: Node): number {
    if (!this.watches.includes(node))
      this.wrap(node, this.dialect.watch(this.watches.push(node) - 1, node, this.program));
    return this.watches.indexOf(node);
  }

  /** At one position, wraps close from the inside out and then open from the outside in. */
  render(): string {
    const outermostFirst = this.wraps.toSorted((a, b) => a.start - b.start || b.end - a.end);
    const insertions = outermostFirst.flatMap(({ start, end, around: [open, close] }, rank) => [
      { start, end: start, text: open, order: rank + 1 },
      { start: end, end, text: close, order: start === end ? rank + 1 : -rank },
    ]);
    return applySplices(
      this.program.source,
      insertions.sort((a, b) => a.start - b.start || a.order - b.order),
    );
  }
}

function lettersIn(program: Program): string[] {
  const holdsLetter = (variable: Variable) => typeOfVariable(program, variable) === 'char';
  const others = program.variables.filter((variable) => !holdsLetter(variable)).map(({ name }) => name);
  return program.variables.map(({ name }) => name).filter((name) => isNative(program) && !others.includes(name));
}

/** An expression that is not watchable is passed over. */
export function instrument(program: Program, watched: readonly Node[], headers: readonly Program[] = []): Instrumented {
  const instrumenter = new Instrumenter(program, headers);
  const nodes = descendants(program.root);
  for (const node of nodes) if (program.grammar.functions.includes(node.type)) instrumenter.addFunction(node);
  for (const statement of program.statements) instrumenter.addStatement(statement);
  // A read outside an array does not crash in C, and would pass for a value.
  const places = isNative(program) ? nodes.filter((node) => isPlace(program, node)) : [];
  for (const node of [...watched, ...places]) if (isWatchable(program, node)) instrumenter.addWatch(node);
  const watches = instrumenter.watches.map((node) => ({
    start: node.start,
    end: node.end,
    name: node.text,
    isWanted: watched.includes(node),
    reads: descendants(node)
      .filter((each) => program.variableAt.has(each) && isRead(program, each))
      .map(({ text }) => text),
  }));
  return { source: instrumenter.render(), sites: instrumenter.sites, letters: lettersIn(program), watches };
}
