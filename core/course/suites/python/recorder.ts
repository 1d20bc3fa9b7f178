/** Follows a test's variables, and writes each claim about them as a call. */

import type { Call } from '../../../../sandboxes/sandbox.js';
import type { Node } from '../../../program/index.js';
import type { Lifted } from '../reader.js';
import type { Claim, Tolerance } from './claims.js';
import { definitionFor, type Scope } from './scope.js';
import { fold, printerOf, type Step, stepOf } from './steps.js';
import { block, expressionOf, invocationOf, isData, namesIn, operand, parse, textOf } from './syntax.js';

/** The test has something that no call can stand for. */
export class Unliftable extends Error {}

/** Far more than a test written by hand has. It bounds the unrolling of loops and helpers. */
const MAX_STEPS = 300;
const BOOLEAN = /^(comparison_operator|not_operator)$/;
const PREDICATE = /^(bool|all|any|isinstance|issubclass|hasattr|callable)$|\.(startswith|endswith|isclose)$/;
/** Of the framework's, which a call does not have. */
const FRAMEWORKS_OWN = ['self', 'cls', 'capsys', 'capfd', 'monkeypatch', 'request'];

/** A `with` statement that the test is inside, and the number of steps before it. */
interface Context {
  header: string;
  start: number;
}

/** For two values that are both the program's. As in unittest, equal ones are not subtracted. */
function comparisonOf(a: string, b: string, tolerance?: Tolerance): string {
  if (!tolerance) return `${a} == ${b}`;
  const { absolute, relative } = tolerance;
  return `${a} == ${b} or abs(${a} - ${b}) <= ${relative ? `max(${absolute}, ${relative} * abs(${b}))` : absolute}`;
}

export class Recorder {
  readonly lifted: Lifted[] = [];
  steps: Step[] = [];
  readonly contexts: Context[] = [];
  /** Every name that the test has bound, and those of them that the program has had a hand in. */
  readonly locals = new Set<string>();
  private readonly touched = new Set<string>();

  constructor(readonly scope: Scope) {}

  private involvesProgram(names: readonly string[]): boolean {
    return names.some((name) => this.touched.has(name) || this.scope.reachesProgram(name, this.locals));
  }

  add(text: string, isSpent = false): void {
    if (this.steps.length >= MAX_STEPS) throw new Unliftable();
    const step = { ...stepOf(text), isSpent };
    const involves = this.involvesProgram(step.reads) || definitionFor(step.node, this.scope.programPaths).isProgram;
    const handed = step.reads.filter((name) => this.locals.has(name) && !isSpent && !this.isImmutable(name));
    for (const name of step.binds) {
      this.locals.add(name);
      this.touched.delete(name);
    }
    if (involves) for (const name of [...step.binds, ...handed]) this.touched.add(name);
    this.steps.push(step);
  }

  private isImmutable(name: string): boolean {
    return /^(integer|float|string|true|false|none)$/.test(this.valueOf(name)?.type ?? '');
  }

  /** What a variable was last assigned, unless a later step may have changed it. */
  valueOf = (name: string): Node | null => {
    const at = this.steps.findLastIndex(({ binds }) => binds.includes(name));
    const isChanged = this.steps
      .slice(at + 1)
      .some(({ text }) => text.startsWith(`${name}.`) || text.startsWith(`${name}[`));
    if (isChanged) return null;
    return at < 0 ? this.scope.valueOf(name) : (this.steps[at]?.value ?? null);
  };

  /** The steps from this one on become the body of one. */
  wrap({ header, start }: Context): void {
    const body = this.steps.splice(start).map(({ text }) => text);
    this.add(block(header, body));
  }

  private callOf(given: string, raises?: Call['raises']): Call {
    let [steps, text] = [this.steps, given];
    // What a stream has caught can be read as well once the `with` is over.
    if (this.contexts.length > 0 && !/^\w+\.getvalue\(\)(\.\w+\(\))*$/.test(given)) {
      if (raises) throw new Unliftable();
      [steps, text] = [[...steps, stepOf(`result = ${given}`)], 'result'];
    }
    for (const { header, start } of this.contexts.toReversed()) {
      const body = steps.slice(start).map((step) => step.text);
      steps = [...steps.slice(0, start), stepOf(block(header, body))];
    }
    let folded = fold(steps, text, this.scope, !raises);
    const printer = printerOf(folded.steps, folded.text);
    if (printer) folded = fold(printer.steps, printer.text, this.scope, false);

    const all = [...folded.steps, stepOf(folded.text), stepOf(raises?.type ?? '0')];
    const known = new Set<string>();
    const names = all.flatMap(({ reads, binds }) => {
      const free = reads.filter((name) => !known.has(name));
      for (const name of binds) known.add(name);
      return free;
    });
    const isUnknown = (name: string) => FRAMEWORKS_OWN.includes(name) && !known.has(name);
    if (names.some(isUnknown)) throw new Unliftable();
    const setup = folded.steps.map((step) => step.text).join('\n');
    return {
      kind: 'call',
      text: folded.text,
      ...(setup && { setup }),
      helpers: this.scope.helpersFor(names),
      ...(raises && { raises }),
      ...(printer && { prints: true }),
    };
  }

  /** As an expression that needs no set-up, if it is one. */
  private standalone(text: string): { expect?: string } {
    const own = this.steps.filter(({ binds }) => binds.length > 0 && !binds.some((name) => this.touched.has(name)));
    const names = namesIn(parse(text));
    const folded = fold(
      own.map((step) => ({ ...step, isSpent: true })),
      text,
      this.scope,
      true,
    );
    const value = names.length === 1 && text === names[0] ? this.valueOf(text) : null;
    if (value && isData(value)) return { expect: textOf(value) };
    return namesIn(parse(folded.text)).some((name) => this.locals.has(name)) ? {} : { expect: folded.text };
  }

  private record(text: string, expected: string, tolerance?: Tolerance): void {
    const call = this.callOf(text);
    const { expect } = this.standalone(expected);
    const helpers = this.scope.helpersFor(namesIn(parse(expect ?? '')));
    const hasHelpers = helpers.every((each) => call.helpers?.includes(each));
    const compare = tolerance && { caseSensitive: true, spaceSensitive: false, ...tolerance };
    this.lifted.push({ call, ...(expect && hasHelpers && { expect }), ...(compare && { compare }) });
    this.spend(text);
  }

  /** An assertion's own calls still happen before the next one's. */
  private spend(text: string): void {
    const names = namesIn(parse(text));
    for (const step of this.steps)
      step.isSpent ||= step.node.type === 'assignment' && step.binds.some((name) => names.includes(name));
    if (text.includes('('))
      this.add(
        text.replace(/^(?:bool|sorted)\((.*\))\)$/, (all, inner) =>
          expressionOf(inner).type === 'call' ? inner : all,
        ),
        true,
      );
  }

  claim(claim: Claim): void {
    if (claim.kind === 'truth') {
      const node = expressionOf(claim.text);
      const isBoolean = BOOLEAN.test(node.type) || (node.type === 'call' && PREDICATE.test(invocationOf(node).callee));
      this.record(isBoolean ? claim.text : `bool(${claim.text})`, claim.holds ? 'True' : 'False');
      return;
    }
    const { sides, tolerance, inAnyOrder } = claim;
    const given = sides.map((side) => (inAnyOrder ? this.sorted(side, sides) : side));
    const fixed = sides.findLastIndex((side) => this.isFixed(side));
    const [a = '', b = ''] = fixed === 0 ? given.toReversed() : given;
    if (fixed >= 0) this.record(a, b, tolerance);
    else this.record(comparisonOf(operand(a), operand(b), tolerance), 'True');
  }

  /** Whether it is the same whatever the program does. A stream or a mock is not, though the program never names it. */
  private isFixed(text: string): boolean {
    const isCaptured = /\.(getvalue|read\w*|call_\w+)\b/.test(text) && !isData(expressionOf(text));
    return !isCaptured && !this.involvesProgram(namesIn(parse(text)));
  }

  /** Dictionaries, sets and None have no order of their own. */
  private sorted(side: string, sides: readonly string[]): string {
    const written = sides.filter((each) => this.isFixed(each)).map((each) => textOf(this.valueOf(each)) || each);
    const isOrdered = written.some((each) => isData(expressionOf(each)) && !/.\{|None/.test(each));
    return `sorted(${side}${isOrdered ? '' : ', key=repr'})`;
  }

  /** Gives a way to say more of the exception, once a later assertion does. */
  raising(text: string, type: string): (more: { type?: string; message?: string }) => void {
    const at = this.lifted.push({ call: this.callOf(text, { type }) }) - 1;
    return (more) => {
      const { call, expect } = this.lifted[at] as Lifted;
      const raises = {
        ...call.raises,
        type: more.type ?? call.raises?.type ?? type,
        ...(more.message && { message: true as const }),
      };
      const helpers = this.scope.helpersFor(namesIn(parse([call.setup, call.text, raises.type].join('\n'))));
      const message = more.message ? this.standalone(more.message).expect : expect;
      this.lifted[at] = { call: { ...call, raises, helpers }, ...(message && { expect: message }) };
    };
  }
}
