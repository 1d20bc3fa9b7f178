/** Reads the reports of AddressSanitizer and UBSan. A program can forge one, and so mislead only its own author. */
import type { Fault, FaultKind } from '../inspection.js';
import type { SourceFile } from '../sandbox.js';
import { pathOf } from './diagnostics.js';

/** How the sanitizers are asked to write each frame of a stack. */
export const FRAME_FORMAT = 'stack_trace_format="@%s:%l %f"';
const FRAME = /^@([^\n:]+):(\d+) /gm;
const START = /(?::(\d+):(\d+))?: runtime error: |ERROR: AddressSanitizer: /;
/** A report ends the output, and holds at most 256 frames a stack. */
const REPORT_CHARS = 128 * 2 ** 10;
/** More frames than this at the top of a full stack are a recursion. */
const DEEP = 20;

/** The first that matches a report's first line. gcc fills unset locals with 0xfe, and ASan new blocks with 0xbe. */
const KINDS: [RegExp, FaultKind][] = [
  [/0x(fefefefe|bebebebe)/, 'unset-pointer'],
  [/^(index|signed integer overflow:).* -(16843010|1094795586)\b/, 'unset-number'],
  [/^index -/, 'before-start'],
  [/^index \d|^\S*buffer-(over|under)flow/, 'past-end'],
  [/null pointer|^SEGV on unknown address 0x000000000[0-9a-f]{3} /, 'null-pointer'],
  [/^heap-use-after-free/, 'use-after-free'],
  [/^attempting double-free/, 'double-free'],
  [/^attempting free/, 'bad-free'],
  [/^stack-use-after/, 'out-of-scope'],
  [/^stack-overflow/, 'stack-full'],
  [/^division by zero|^FPE/, 'division-by-zero'],
  [/^signed integer overflow/, 'overflow'],
  [/^variable length array bound .* -\d/, 'array-size'],
  [/^(ILL|TRAP)|^execution reached the end/, 'trap'],
  [/^(SEGV|BUS)|^member access within misaligned/, 'wild-pointer'],
  [/^ABRT/, 'abort'],
];

interface Frame {
  file: string;
  line: number;
}

function framesIn(stack: string): Frame[] {
  return [...stack.matchAll(FRAME)].map(([, path = '', line]) => ({ file: pathOf(path), line: Number(line) }));
}

function linesIn(stack: string, file: string): number[] {
  return framesIn(stack).flatMap((frame) => (frame.file === file ? [frame.line] : []));
}

/** The innermost of a stack's frames that is in the program or the files beside it, unless it is in the program. */
export function elsewhereIn(frames: readonly Frame[], program: string, files: readonly SourceFile[]) {
  const textOf = ({ file }: Frame) => files.find(({ name }) => name === file)?.text;
  const frame = frames.find((each) => each.file === program || textOf(each) !== undefined);
  const lines = (frame && textOf(frame)?.split('\n').length) ?? 0;
  return frame && frame.line <= lines ? { elsewhere: frame } : {};
}

/** The stack under a heading, which a blank line ends. */
function stackAfter(report: string, heading: RegExp): string {
  const start = report.search(heading);
  return start < 0 ? '' : (report.slice(start).split('\n\n', 1)[0] ?? '');
}

/** ASan describes the blocks on both sides of a bad address, and the nearer is most likely the one that was meant. */
function isBeforeStart(report: string): boolean {
  const sides = [...report.matchAll(/is located (\d+) bytes (to the left|before|to the right|after)/g)];
  const [nearest] = sides.sort((a, b) => Number(a[1]) - Number(b[1]));
  if (nearest) return /left|before/.test(nearest[2] ?? '');
  // On the stack it names the variables beside the address, and `ca` marks the guard before a variable-length array.
  return !report.includes('overflows this variable') && /underflows this variable|\[ca\]/.test(report);
}

function refined(kind: FaultKind, report: string, lines: readonly number[], before: string): FaultKind {
  if (kind === 'stack-full' && lines.length > DEEP) return 'recursion';
  if (kind === 'abort' && before.includes("instance of 'std::out_of_range'")) return 'out-of-range';
  if (kind !== 'past-end') return kind;
  if (/^READ of size.*\n@\S+ (printf_common|\w*(puts|str[a-z]+))\b/m.test(report)) return 'unterminated';
  return isBeforeStart(report) ? 'before-start' : kind;
}

/** Whether the output ends with a report whose stack leads to one of the files. */
export function leadsTo(output: string, files: readonly SourceFile[]): boolean {
  const frames = framesIn(stackAfter(output.slice(-REPORT_CHARS), /^@/m));
  return frames.some(({ file }) => files.some(({ name }) => name === file));
}

/** The line of the variable that was overrun, if the file declares it. */
function declaredAt(report: string, file: string): number | null {
  const [, path, line] = /global variable .* defined in '([^:']+):(\d+)/.exec(report) ?? [];
  if (path) return pathOf(path) === file ? Number(line) : null;
  const local = /\(line (\d+)\) <==/.exec(report);
  const [owner] = framesIn(stackAfter(report, /is located in stack of thread/));
  return local && (!owner || owner.file === file) ? Number(local[1]) : null;
}

/** Null if the output holds no report of a known kind that leads to the named file. */
export function parseFault(output: string, file: string, others: readonly SourceFile[] = []): Fault | null {
  const tail = output.slice(-REPORT_CHARS);
  const start = START.exec(tail);
  if (!start) return null;
  const [before, report] = [tail.slice(0, start.index), tail.slice(start.index + start[0].length)];
  const headline = report.split('\n', 1)[0] ?? '';
  const plain = KINDS.find(([pattern]) => pattern.test(headline))?.[1];
  const stack = stackAfter(report, /^@/m);
  const lines = linesIn(stack, file);
  const kind = plain && refined(plain, report, lines, before);
  const elsewhere = elsewhereIn(framesIn(stack), file, others);
  const own = before.endsWith(file) && !elsewhere.elsewhere && start[1] ? Number(start[1]) : null;
  // The top frames of a full stack are wherever it happened to run out.
  const line = own ?? lines[kind === 'recursion' ? DEEP : 0];
  if (!kind || !line) return null;
  return {
    kind,
    line,
    column: own ? Number(start[2]) : null,
    origin: linesIn(stackAfter(report, /allocated by thread/), file)[0] ?? declaredAt(report, file),
    freed: linesIn(stackAfter(report, /^freed by thread/m), file)[0] ?? null,
    ...elsewhere,
  };
}
