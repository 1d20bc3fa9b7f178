/** Makes a compilation unit of a submission, and maps places in it back to the student's own text. */

import type { Diagnostic } from '../sandbox.js';
import { tokenize } from '../schema/shape.js';
import { type Declarations, declarationsOf } from './declarations.js';

/** The class around bare methods. */
export const WRAPPER = 'Student';
const OPEN_WRAPPER = `class ${WRAPPER} {`;
/** A prelude that starts with this has the submission put inside the class as it stands, with nothing imported for it. */
export const ENCLOSING = `/* encloses the submission */ ${OPEN_WRAPPER}`;

export interface Layout {
  source: string;
  declarations: Declarations;
  /** The package line and imports for a class that calls the program. */
  callHeader: string;
  /** The unit is the source with one insertion, after its imports, and a suffix. */
  text: string;
  insertedAt: number;
  inserted: string;
}

const AS_MEMBERS = { isBare: true, packageName: '', importsStart: 0, headerEnd: 0 };

/** What goes after the submission's imports. */
function insertionFor(prelude: string, given: Declarations, isBare: boolean): string {
  const imports = prelude.slice(given.importsStart, given.headerEnd);
  const body = `${prelude.slice(given.headerEnd)}\n`;
  if (prelude.startsWith(ENCLOSING)) return body;
  if (isBare) return `import java.util.*;${imports}${given.isBare ? OPEN_WRAPPER + body : body + OPEN_WRAPPER}`;
  return hasMembers(prelude, given) ? `import java.util.*;${imports}` : imports + body;
}

function hasMembers(prelude: string, { isBare, headerEnd }: Declarations): boolean {
  return isBare && tokenize(prelude.slice(headerEnd)).length > 0;
}

/** Bare members cannot stand beside a class, so they join the last one, at its end, where they move no line of it. */
function withMembers(source: string, members: string): string {
  const last = tokenize(source).at(-1);
  return last?.text === '}' ? `${source.slice(0, last.start)}\n${members}\n}` : source;
}

export function layOut(source: string, prelude: string): Layout {
  const declarations = { ...declarationsOf(source), ...(prelude.startsWith(ENCLOSING) && AS_MEMBERS) };
  const { headerEnd, isBare, packageName } = declarations;
  const given = declarationsOf(prelude);
  const inserted = insertionFor(prelude, given, isBare);
  const joins = !isBare && hasMembers(prelude, given);
  // To javac, a byte order mark is an illegal character.
  const own = source.replace(/^\uFEFF/, ' ');
  const whole = joins ? withMembers(own, prelude.slice(given.headerEnd)) : own;
  return {
    source,
    declarations: {
      ...declarations,
      types: joins ? declarationsOf(whole).types : declarations.types,
      methods: [...declarations.methods, ...given.methods],
    },
    callHeader: `${packageName && `package ${packageName};`}import java.util.*;${prelude.slice(given.importsStart, given.headerEnd)}`,
    text: whole.slice(0, headerEnd) + inserted + whole.slice(headerEnd) + (isBare ? '\n}' : ''),
    insertedAt: headerEnd,
    inserted,
  };
}

function countLines(text: string): number {
  return text.split(/\r\n?|\n/).length;
}

/** Null in the prelude. What lies after the source, such as a missing brace, is put at its last character. */
export function sourceOffset({ source, insertedAt, inserted }: Layout, offset: number): number | null {
  if (offset < insertedAt) return offset < 0 ? null : offset;
  if (offset < insertedAt + inserted.length) return null;
  return Math.min(offset - inserted.length, Math.max(0, source.trimEnd().length - 1));
}

export function positionOf(layout: Layout, offset: number): Pick<Diagnostic, 'line' | 'column'> {
  const own = sourceOffset(layout, offset);
  if (own === null) return { line: null, column: null };
  const lines = layout.source.slice(0, own).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** The student's line for a line of the unit on which code runs, or undefined in the prelude. */
export function sourceLine({ source, insertedAt, inserted }: Layout, line: number): number | undefined {
  const own = line - (countLines(inserted) - 1);
  return own >= countLines(source.slice(0, insertedAt)) && own <= countLines(source) ? own : undefined;
}
