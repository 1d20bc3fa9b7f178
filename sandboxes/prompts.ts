/**
 * Makes prompts not count. A prompt is a statement that prints a request, directly before one that reads. Its text is
 * marked before the program is built, and what comes out between the marks is dropped. So the same words still count
 * where another statement prints them.
 */

import type { Base, Input, Run, Sandbox, Settings, Span, Splice } from './sandbox.js';
import { applySplices } from './splice.js';

/** Control characters, which are legal in every language's strings. `END_LINE` takes the line's end with it. */
const [START, END, END_LINE] = ['\x02', '\x03', '\x04'];
const MARKS = new RegExp(`[${START}${END}${END_LINE}]`, 'g');
const MARKED = new RegExp(`${START}[^${START}${END}${END_LINE}]*(?:${END}|${END_LINE} ?\\r?\\n?)`, 'g');

/** Characters. A prompt takes room in the output until it is dropped. */
const PROMPT_ROOM = 4000;

const LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.){2,}'`;
/** To the end of the statement, which in Python is the end of the line. */
const PRINT = new RegExp(
  String.raw`\b(printf|puts|fputs|println|print|cout)\b(?:${LITERAL}|[^;\n"]|\n\s*(?=<<|\+)){1,300}`,
  'g',
);
/** Comments, flushes and plain declarations. */
const BETWEEN = String.raw`(?:[\s;]|//.*\n|#.*\n|/\*[^*]*\*/|\bfflush\(\w+\)|[\w.:]+\.flush\(\)|\b\w[\w:*]* [\w\[\],* =]{1,60};){0,200}`;
const READ = String.raw`\b(?:f?scanf|getchar|fgets|getline|input|get_(?:int|long|float|double|char|string))\s*\(|\bcin\s*[>.]|\.(?:next(?:Line|Int|Long|Double|Float|Boolean)?|read[Ll]ine)\s*\(`;
const THEN_READS = new RegExp(String.raw`${BETWEEN}[^;{}\n"'#]{0,80}?(?:${READ})`, 'y');
/** CS50's library prints the prompt that it is given. */
const ASKING_READ = new RegExp(String.raw`\bget_(?:int|long|float|double|char|string)\s*\(\s*(${LITERAL})`, 'g');

const ASKS = /[:?>](\s|\\n)*["']$/;
const COMMANDS = /^["'](\s|\\n)*(please|enter|input|type|give|choose|write)\b/i;

function marksAround(text: Span, end: string): Splice[] {
  const at = (place: number, mark: string): Splice => ({ start: place, end: place, text: mark });
  return [at(text.start + 1, START), at(text.end - 1, end)];
}

/** Of the same length as the arguments. Their own literals are all `"`, and whatever lies in further brackets is `_`. */
function skeletonOf(args: string, outerDepth: number): string {
  let depth = 0;
  return args.replace(new RegExp(`${LITERAL}|[^]`, 'g'), (piece) => {
    if ('([{'.includes(piece)) depth++;
    const isNested = depth > outerDepth;
    if (')]}'.includes(piece)) depth--;
    if (isNested) return '_'.repeat(piece.length);
    return piece.length > 1 ? '"'.repeat(piece.length) : piece;
  });
}

/**
 * Each matches up to the end of the text that is printed, which starts and ends with a literal. What ends with a value is
 * an answer, as in `"Sum: " + sum`.
 */
const FORMATTED = /^\s*\(\s*"+(?=\s*[,)])/;
const JOINED =
  /^\s*\(\s*f?"+(?:\s*[+,][^=?]*?[+,]\s*f?"+|\s*[+,]\s*f?"+)?(?=\s*(?:\)|,\s*(?:end|flush)\s*=|\.format\b|%))/;
const STREAMED = /^\s*<<\s*"+(?:\s*<<(?:[^?]*<<)?\s*"+)?(?=\s*(?:<<\s*(?:std::)?(?:endl|flush)\s*)?$)/;
const SHAPES: Record<string, RegExp> = { print: JOINED, println: JOINED, cout: STREAMED };

function marksOfPrint(source: string, statement: RegExpExecArray): Splice[] {
  const [text, verb = ''] = statement;
  const args = text.slice(verb.length);
  const [shape = ''] = (SHAPES[verb] ?? FORMATTED).exec(skeletonOf(args, verb === 'cout' ? 0 : 1)) ?? [];
  const printed = args.slice(shape.indexOf('"'), shape.length);
  // Of a conditional text only one end would be printed.
  if (!shape || /\bif\b/.test(shape) || /^("""|''')/.test(printed)) return [];
  THEN_READS.lastIndex = statement.index + text.length;
  if (!(ASKS.test(printed) || COMMANDS.test(printed)) || !THEN_READS.test(source)) return [];
  const isPython = verb === 'print' && source[statement.index - 1] !== '.';
  const endsLine =
    verb === 'puts' || verb === 'println' || /endl/.test(text) || (isPython && !/\bend *= *(''|"")/.test(text));
  const end = statement.index + verb.length + shape.length;
  return marksAround({ start: end - printed.length, end }, endsLine ? END_LINE : END);
}

/** The insertions that mark a program's prompts, in order. */
export function promptMarks(source: string): Splice[] {
  const printed = [...source.matchAll(PRINT)].flatMap((statement) => marksOfPrint(source, statement));
  const asked = [...source.matchAll(ASKING_READ)].flatMap(({ 0: call, 1: literal = '', index }) => {
    const span = { start: index + call.length - literal.length, end: index + call.length };
    return marksAround(span, END);
  });
  return [...printed, ...asked].sort((a, b) => a.start - b.start);
}

export const dropPrompts = (output: string): string => output.replace(MARKED, '');

/** Marks a copy of the program in which other statements, such as probes, stand between a prompt and its read. */
export function markedLike(source: string, copy: string): string {
  const literals = new RegExp(LITERAL, 'g');
  const prompts = (marked(source).match(literals) ?? []).map(
    (literal) => [literal.replace(MARKS, ''), literal] as const,
  );
  const byText = new Map(prompts.filter(([plain, literal]) => plain !== literal));
  return copy.replace(literals, (literal) => byText.get(literal) ?? literal);
}

/** In a call's answer the marks are written as JSON writes them. */
function withoutPrompts(run: Run, isJson: boolean): Run {
  if (!isJson || run.ending !== 'finished') return { ...run, output: dropPrompts(run.output) };
  try {
    return { ...run, output: JSON.stringify(dropPrompts(String(JSON.parse(run.output)))) };
  } catch {
    return run;
  }
}

function shifter(marks: readonly Splice[]): <T extends Span>(span: T) => T {
  const shift = (place: number): number => place + marks.filter(({ start }) => start <= place).length;
  return (span) => ({ ...span, start: shift(span.start), end: shift(span.end) });
}

function markedBase({ source, slots }: Base, marks: readonly Splice[]): Base {
  return { source: applySplices(source, marks), slots: slots.map(shifter(marks)) };
}

const marked = (source: string): string => applySplices(source, promptMarks(source));

function markedFiles(settings: Settings): Settings {
  const [first, ...rest] = (settings.files ?? []).map((file) =>
    /\.(c|cpp|h|hpp|java|py)$/.test(file.name) ? { ...file, text: marked(file.text) } : file,
  );
  return first ? { ...settings, files: [first, ...rest] } : settings;
}

/** The sandbox, heeding `Settings.quietPrompts`. */
export function withQuietPrompts(sandbox: Sandbox): Sandbox {
  const isJson = (input: Input | undefined): boolean => input?.kind === 'call' && input.prints === true;
  return {
    ...sandbox,
    async execute(source, inputs, settings, shown) {
      if (!settings.quietPrompts) return sandbox.execute(source, inputs, settings, shown);
      const execution = await sandbox.execute(marked(source), inputs, markedFiles(settings), shown);
      if (!execution.compiled) return execution;
      return { compiled: true, runs: execution.runs.map((run, at) => withoutPrompts(run, isJson(inputs[at]))) };
    },
    async screen(screening, settings) {
      if (!settings.quietPrompts) return sandbox.screen(screening, settings);
      const marks = promptMarks(screening.base.source);
      const candidates = screening.candidates.map((splices) => splices.map(shifter(marks)));
      const base = markedBase(screening.base, marks);
      const outputLimit = screening.outputLimit + PROMPT_ROOM;
      const rows = await sandbox.screen({ ...screening, base, candidates, outputLimit }, markedFiles(settings));
      return rows.map((runs) => runs?.map((run, at) => withoutPrompts(run, isJson(screening.inputs[at]))) ?? null);
    },
  };
}
