import type { Diagnostic, Span, Splice } from '../../../sandboxes/sandbox.js';
import type { Program } from '../../program/index.js';

/** One way to mend an error. Its splices do not overlap. */
export type Mend = Splice[];

/** An error in the program that is being mended. */
export interface ErrorSite {
  program: Program;
  compiler: Compiler;
  /** The groups of the fault's pattern. `name` is the one that remedies act on. */
  parts: Parts;
  /** The text of the line at fault. */
  line: Span;
  /** Every error of the same fault in this compilation, this one included. */
  alike: readonly Pick<ErrorSite, 'parts' | 'line'>[];
}

export type Parts = Partial<Record<string, string>>;

/** Ways to mend an error, the likeliest first. Where one keeps the program's behaviour, that comes first. */
export type Remedy = (site: ErrorSite) => Mend[];

/** A kind of compiler error. */
export interface Fault {
  /** Tried on the message, with its quotation marks made plain. */
  pattern: RegExp;
  /** What the code must be like too, where one message has several causes. */
  when?(code: string, line: number | null, parts: Parts): boolean;
  /** What is wrong, never the corrected code. `{name}` stands for that group of the pattern. */
  says: string;
  /** The text does not parse, so that later errors mean little and any small change to punctuation is worth a try. */
  syntax?: boolean;
  /** It hides a use of a variable, so that the variable may wrongly be reported as unused or uninitialised. */
  hidesUse?: boolean;
  /** It may follow from an error that hides a use, and is then left until that one is mended. */
  echo?: boolean;
  /** The line at fault, where compilers tend to name another. */
  locate?(code: string, line: number | null, parts: Parts): number | null;
  remedies?: readonly Remedy[];
}

/** What Rung knows of one language's compiler. */
export interface Compiler {
  /** The first that matches applies. */
  faults: readonly Fault[];
  /** Words that beginners misspell. */
  keywords: readonly string[];
  /** Library names, by the line that makes them available; under the empty string if they need none. */
  library: Readonly<Record<string, readonly string[]>>;
  /** What beginners write, and what they mean. */
  slips: readonly (readonly [RegExp, string])[];
  /** Marks of a program in this language, sought outside strings and comments. */
  signs: readonly RegExp[];
}

export interface Finding {
  fault: Fault | null;
  parts: Parts;
  line: number | null;
}

/** Some patterns take quadratic time, and a message may quote a name of any length. */
const MAX_MESSAGE_CHARS = 1000;

export function classify(compiler: Compiler, diagnostic: Diagnostic, code: string): Finding {
  const message = diagnostic.message.slice(0, MAX_MESSAGE_CHARS).replace(/[‘’`]/g, "'");
  const lastLine = code.trimEnd().split('\n').length;
  const reported = diagnostic.line === null ? null : Math.min(diagnostic.line, lastLine);
  for (const fault of compiler.faults) {
    const match = fault.pattern.exec(message);
    if (!match) continue;
    const parts = { ...match.groups };
    if (fault.when?.(code, reported, parts) === false) continue;
    return { fault, parts, line: fault.locate?.(code, reported, parts) ?? reported };
  }
  return { fault: null, parts: {}, line: reported };
}
