import {
  deleteStatement,
  type Edit,
  editOf,
  type Node,
  type Program,
  piece,
  replaceRange,
  replaceStatement,
  type Statement,
  statementAt,
  textOf,
  together,
} from '../../../program/index.js';
import { callAround } from './printing.js';
import { type Opening, openingsOf, prints } from './separators.js';
import { type Printed, solveWording } from './wording-solver.js';

/*
 * Infers what a program's output text should have been. A copy of the program prints a marker in place of each piece
 * of fixed text, which shows where every character of its output came from. The pieces are then solved for.
 */

/** A literal that reaches the output, cut at its format holes: `texts[0] holes[0] texts[1] …`. */
interface Literal {
  token: Node;
  statement: Statement;
  open: string;
  close: string;
  texts: string[];
  holes: string[];
  /** The number of its first text among all the program's. */
  offset: number;
}

/** What the marked program printed on one test. */
interface MarkedOutput {
  marked: string;
  expected: string;
  isPublic: boolean;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '0': '\0' };
// biome-ignore lint/suspicious/noControlCharactersInRegex: the markers are characters that no program prints.
const MARKER = /\x01(\d+)\x02/;

function decoded(text: string): string {
  return text.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

function encoded(text: string, quote: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return quote === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll("'", "\\'");
}

export class Wording {
  private readonly literals: Literal[] = [];
  private readonly texts: string[] = [];
  /** Numbered after the texts. */
  private readonly openings: Opening[];

  constructor(private readonly program: Program) {
    this.openings = openingsOf(program);
    const { strings, characters, readers } = program.grammar;
    for (const token of program.tokens) {
      const isCharacter = characters.includes(token.type);
      const statement = isCharacter || strings.includes(token.type) ? statementAt(program, token) : undefined;
      if (!statement || !prints(program, statement) || readers.includes(callAround(program, token))) continue;
      if (isCharacter && !isSoleArgument(program, token, statement)) continue;
      const [, open, inside = '', close] = /^(\w*["'])(.*)(["'])$/.exec(token.text) ?? [];
      if (
        !open ||
        !close ||
        /^""|^''/.test(inside) ||
        (program.grammar.binaries.includes(token.parent?.type ?? '') &&
          /[=!]=/.test(token.parent?.children[1]?.text ?? ''))
      )
        continue;
      const pattern = program.grammar.formatHoles(token) ?? /$^/g;
      const texts = inside.split(pattern).map(decoded);
      this.literals.push({
        token,
        statement,
        open,
        close,
        texts,
        holes: inside.match(pattern) ?? [],
        offset: this.texts.length,
      });
      this.texts.push(...texts);
    }
  }

  /** The edit that makes the program print markers; null if it prints no fixed text. */
  marked(): Edit | null {
    const edits = this.literals.map((literal) => {
      const text = this.written(literal, (i) => `\\001${literal.offset + i}\\002`, true);
      return text.whole
        ? editOf(this.program, [piece(literal.statement.start, literal.statement.end, text.code)])
        : replaceRange(this.program, literal.token, text.code);
    });
    const opened = this.openings.map(({ print }, i) => print(`"\\001${this.texts.length + i}\\002"`));
    return together([...edits, ...opened.filter((edit) => edit !== null)]);
  }

  /**
   * Edits after which the marked outputs would read as expected, one for each literal that must change. A text that no
   * public test prints changes only if `mayReword` allows it.
   */
  solve(
    outputs: readonly MarkedOutput[],
    normalise: (text: string) => string,
    mayReword: (before: string, after: string) => boolean,
  ): Edit[] | null {
    const cases = outputs.map(({ marked, expected, isPublic }) => ({
      printed: marked
        .split(MARKER)
        .map((part, i): Printed => (i % 2 === 1 ? Number(part) : part))
        .filter((part) => part !== ''),
      expected,
      isPublic,
    }));
    const solution = solveWording(
      [...this.texts.map((now) => ({ now })), ...this.openings.map(({ cost }) => ({ now: '', tokens: cost }))],
      cases,
      normalise,
    );
    if (!solution) return null;
    for (const [i, before] of this.texts.entries()) {
      const after = solution[i] ?? before;
      const isShown = cases.some((each) => each.isPublic && each.printed.includes(i) && each.expected.includes(after));
      if (!isShown && !mayReword(before, after)) solution[i] = before;
    }
    const changed = this.literals.filter(({ texts, offset }) => texts.some((text, i) => solution[offset + i] !== text));
    // A branch that no input reached has the same fault as its twin.
    const printed = new Set(cases.flatMap((each) => each.printed));
    for (const literal of this.literals.filter(({ offset }) => !printed.has(offset))) {
      const twin = changed.find(({ token }) => token.text === literal.token.text);
      if (!twin) continue;
      solution.splice(
        literal.offset,
        twin.texts.length,
        ...solution.slice(twin.offset, twin.offset + twin.texts.length),
      );
      changed.push(literal);
    }
    const opened = this.openings.flatMap(({ print }, i) => {
      const text = solution[this.texts.length + i];
      return (text && print(`"${encoded(text, '"')}"`)) || [];
    });
    return [...changed.flatMap((literal) => this.editFor(literal, solution) ?? []), ...opened];
  }

  private editFor(literal: Literal, solution: readonly string[]): Edit | null {
    const { program } = this;
    const { token, statement, offset, holes, close } = literal;
    const silent = holes.length === 0 && solution[offset] === '';
    if (
      silent &&
      isSoleArgument(program, token, statement) &&
      !/ln$|^(puts|print|input)$/.test(callAround(program, token))
    ) {
      const { owner } = statement.parent;
      return (
        deleteStatement(program, statement) ?? (owner?.bodies.length === 1 ? deleteStatement(program, owner) : null)
      );
    }
    const fitsCharacter = solution[offset]?.length === 1;
    const quote = program.grammar.characters.includes(token.type) && !fitsCharacter ? '"' : close;
    const text = this.written(literal, (i) => encoded(solution[offset + i] ?? '', quote), !fitsCharacter);
    return text.whole ? replaceStatement(program, statement, text.code) : replaceRange(program, token, text.code);
  }

  /** The literal with other texts. A character literal cannot hold a long one, so its whole statement is rewritten. */
  private written(literal: Literal, textAt: (i: number) => string, long: boolean): { code: string; whole: boolean } {
    const inside = literal.texts.map((_, i) => textAt(i) + (literal.holes[i] ?? '')).join('');
    const whole = long && this.program.grammar.characters.includes(literal.token.type);
    return { whole, code: whole ? this.program.grammar.print(`"${inside}"`) : literal.open + inside + literal.close };
  }
}

function isSoleArgument(program: Program, token: Node, statement: Statement): boolean {
  const rest = textOf(program, statement).replace(token.text, '');
  return /^[\w.:]+\s*(\(\s*\)|<<\s*)\s*;?$/.test(rest);
}
