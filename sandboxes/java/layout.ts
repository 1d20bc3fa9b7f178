/** Makes a compilation unit of a submission, and maps places in it back to the student's own text. */

import type { Diagnostic, Settings, SourceFile } from '../sandbox.js';
import { tokenize } from '../schema/shape.js';
import { type Declarations, declarationsOf, type TopType } from './declarations.js';

/** The class around bare methods. */
export const WRAPPER = 'Student';
const OPEN_WRAPPER = `class ${WRAPPER} {`;
/** A prelude that starts with this has the submission put inside the class as it stands, with nothing imported for it. */
export const ENCLOSING = `/* encloses the submission */ ${OPEN_WRAPPER}`;

/** One file as javac gets it. */
export interface FileLayout {
  source: string;
  declarations: Declarations;
  /** The unit is the source with one insertion, after its imports, and a suffix. */
  text: string;
  insertedAt: number;
  inserted: string;
}

/** What a class that calls the program must know of it. */
export interface Callee extends Pick<Declarations, 'isBare' | 'packageName'> {
  imports: string;
  /** Those in which a method is looked for, the likeliest first. */
  types: TopType[];
}

/** The program, among the sources that are built with it. */
export interface Layout extends FileLayout {
  beside: Beside[];
  callee: Callee;
}

export type Beside = FileLayout & { name: string };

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

/** To javac, a byte order mark is an illegal character. */
export const withoutMark = (source: string): string => source.replace(/^\uFEFF/, ' ');
export const isSource = ({ name }: SourceFile): boolean => name.endsWith('.java') && !name.endsWith('module-info.java');

function layOutFile(source: string, prelude: string): FileLayout {
  const declarations = { ...declarationsOf(source), ...(prelude.startsWith(ENCLOSING) && AS_MEMBERS) };
  const { headerEnd, isBare } = declarations;
  const given = declarationsOf(prelude);
  const inserted = insertionFor(prelude, given, isBare);
  const joins = !isBare && hasMembers(prelude, given);
  const own = withoutMark(source);
  const whole = joins ? withMembers(own, prelude.slice(given.headerEnd)) : own;
  return {
    source,
    declarations: {
      ...declarations,
      types: joins ? declarationsOf(whole).types : declarations.types,
      methods: [...declarations.methods, ...given.methods],
    },
    text: whole.slice(0, headerEnd) + inserted + whole.slice(headerEnd) + (isBare ? '\n}' : ''),
    insertedAt: headerEnd,
    inserted,
  };
}

/** The prelude goes with the file that starts the program. */
export function besideOf({ files, entry, prelude }: Settings): Beside[] {
  return (files ?? []).filter(isSource).map(({ name, text }) => {
    if (name === entry) return { name, ...layOutFile(text, prelude) };
    return {
      name,
      source: text,
      declarations: declarationsOf(text),
      text: withoutMark(text),
      insertedAt: 0,
      inserted: '',
    };
  });
}

export function layOut(source: string, settings: Settings): Layout {
  const beside = besideOf(settings);
  const entry = beside.find(({ name }) => name === settings.entry);
  const own = layOutFile(source, entry ? '' : settings.prelude);
  const { isBare, packageName } = (entry ?? own).declarations;
  const types = [...new Set([entry ?? own, own, ...beside])]
    .filter(({ declarations }) => declarations.packageName === packageName)
    .flatMap(({ declarations }) => declarations.types.toSorted((a, b) => Number(b.isPublic) - Number(a.isPublic)));
  const { importsStart, headerEnd } = declarationsOf(settings.prelude);
  const imports = `import java.util.*;${settings.prelude.slice(importsStart, headerEnd)}`;
  return { ...own, beside, callee: { isBare, packageName, imports, types } };
}

function countLines(text: string): number {
  return text.split(/\r\n?|\n/).length;
}

/** Null in the prelude. What lies after the source, such as a missing brace, is put at its last character. */
export function sourceOffset({ source, insertedAt, inserted }: FileLayout, offset: number): number | null {
  if (offset < insertedAt) return offset < 0 ? null : offset;
  if (offset < insertedAt + inserted.length) return null;
  return Math.min(offset - inserted.length, Math.max(0, source.trimEnd().length - 1));
}

export function positionOf(layout: FileLayout, offset: number): Pick<Diagnostic, 'line' | 'column'> {
  const own = sourceOffset(layout, offset);
  if (own === null) return { line: null, column: null };
  const lines = layout.source.slice(0, own).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** The student's line for a line of the unit on which code runs, or undefined in the prelude. */
export function sourceLine({ source, insertedAt, inserted }: FileLayout, line: number): number | undefined {
  const own = line - (countLines(inserted) - 1);
  return own >= countLines(source.slice(0, insertedAt)) && own <= countLines(source) ? own : undefined;
}
