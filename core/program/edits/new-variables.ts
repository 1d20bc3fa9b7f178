import { type Program, parse } from '../syntax/program.js';
import type { Routine } from '../syntax/statements.js';
import { ancestor, contains, type Node } from '../syntax/tree.js';
import { isNumeric, zeroOf } from '../syntax/types.js';
import { plainType } from '../syntax/variables.js';
import { compose, type Edit, editOf, type Piece, piece, render } from './edit.js';
import { insertStatements } from './statements.js';

/** Plain names for what a fix must add, so that a hint never carries another student's. */
const NAMES = {
  counter: ['i', 'j', 'k', 'pos'],
  flag: ['found', 'flag', 'done'],
  collection: ['result', 'items', 'others'],
  text: ['text', 'part', 'rest'],
  character: ['ch', 'letter', 'symbol'],
  element: ['item', 'element', 'other'],
  value: ['value', 'temp', 'extra', 'amount'],
} as const;

/** In C++ such a variable cannot be declared without a value, and trying would keep every candidate from compiling. */
const NEEDS_VALUE = /&|\bauto\b/;
const JAVA_LANG = /^(String(Builder|Buffer)?|Integer|Long|Double|Boolean|Character|Object)$/;

export type Role = keyof typeof NAMES;

/**
 * The variables that edits to one program may use without declaring them. While screening they are all declared up
 * front, so that each edit stands alone; a candidate worth confirming gets real declarations for those that it uses.
 */
export class NewVariables {
  /** A name's type, as in `Binding.type`, or null for one that a loop header declares. */
  private readonly types = new Map<string, string | null>();
  private readonly taken: Set<string>;
  private readonly importsAll: boolean;

  constructor(
    private readonly program: Program,
    prelude: string,
  ) {
    this.taken = new Set(`${program.source} ${prelude}`.match(/\w+/g));
    this.importsAll = `${program.source} ${prelude}`.includes('.*;');
  }

  name(role: Role, type: string | null, avoid: ReadonlySet<string>): string {
    for (let round = 1; ; round++) {
      for (const stem of NAMES[role]) {
        const name = round === 1 ? stem : `${stem}${round}`;
        if (this.taken.has(name) || avoid.has(name)) continue;
        if (!this.types.has(name)) this.types.set(name, type);
        if (this.types.get(name) === type) return name;
      }
    }
  }

  has(name: string): boolean {
    return typeof this.types.get(name) === 'string';
  }

  /** The insertions that declare every new variable, or only those that hold one number, at the top of every routine. */
  forScreening(onlyNumbers = false): Piece[] {
    const text = this.declarable()
      .filter(([, type]) => !(this.program.grammar.looseNumbers && NEEDS_VALUE.test(type)))
      .filter(([, type]) => this.isKnown(type))
      .filter(([, type]) => !onlyNumbers || isNumeric(plainType(type)))
      .map(([name, type]) => this.declaration(name, type));
    if (text.length === 0) return [];
    return this.program.routines.map(({ body }) => piece(body.start + 1, body.start + 1, ` ${text.join(' ')} `));
  }

  /** Declares the new variables that an edited text uses. */
  declareIn(source: string): string {
    const words = new Set(source.match(/\w+/g));
    const used = this.declarable().filter(([name]) => words.has(name));
    if (used.length === 0) return source;
    const edited = parse(this.program.language, source);
    const edits = edited.routines.flatMap((routine) =>
      used.flatMap(([name, type]) => this.declare(edited, routine, name, type)),
    );
    return render(source, compose(edits) ?? []);
  }

  /** A Java class that the program does not import would keep every candidate from compiling. */
  private isKnown(type: string): boolean {
    const classes = this.program.language === 'java' && !this.importsAll ? (type.match(/\b[A-Z]\w*/g) ?? []) : [];
    return classes.every((name) => this.taken.has(name) || JAVA_LANG.test(name));
  }

  private declarable(): [string, string][] {
    if (!this.program.grammar.typed) return [];
    return [...this.types].flatMap(([name, type]) => (type === null ? [] : [[name, type] as [string, string]]));
  }

  private declaration(name: string, type: string): string {
    const { grammar } = this.program;
    const value = grammar.looseNumbers ? '' : ` = ${zeroOf(this.program, plainType(type))}`;
    return `${type.replace('$', name)}${value};`;
  }

  private declare(edited: Program, routine: Routine, name: string, type: string): Edit[] {
    const uses = edited.tokens
      .slice(routine.body.first, routine.body.last)
      .filter((token) => token.text === name && !edited.variableAt.has(token) && edited.grammar.isReference(token));
    const firstUses = edited.grammar.declaresAnywhere ? openingAssignments(edited, uses) : null;
    if (firstUses) return firstUses.map((use) => editOf(edited, [piece(use.start, use.end, type.replace('$', name))]));
    const edit = uses.length > 0 ? insertStatements(edited, routine.body, 0, this.declaration(name, type)) : null;
    return edit ? [edit] : [];
  }
}

/** Assignments that can become declarations and between them cover every use, or null if there are none such. */
function openingAssignments(program: Program, uses: Node[]): Node[] | null {
  const openings: Node[] = [];
  let scope: Node | null = null;
  for (const use of uses) {
    if (scope && contains(scope, use)) continue;
    const assignment = use.parent;
    const holder = assignment?.parent;
    if (assignment?.children[0] !== use || assignment.children[1]?.text !== '=') return null;
    const inBlock = holder?.type === 'expression_statement' && holder.parent?.type === program.grammar.block;
    if (!inBlock && holder?.type !== 'for_statement') return null;
    scope = inBlock ? ancestor(use, ({ type }) => type === program.grammar.block) : holder;
    openings.push(use);
  }
  return openings;
}
