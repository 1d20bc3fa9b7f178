/** Compiler errors in which one file's use of a name does not fit what another file has. */
import type { Diagnostic } from '../../../sandboxes/sandbox.js';

export interface Use {
  /** `absent` is not found at all, `undeclared` is in no header, `undefined` has no body, and `conflict` is declared in two ways. */
  kind: 'absent' | 'undeclared' | 'undefined' | 'conflict' | 'private' | 'const' | 'signature';
  name: string;
}

/** The last part of a name such as `bank::account::operator==`. */
const NAME = String.raw`(?:\w+::)*(?<name>operator[^\w\s(']+|~?\w+)`;
const SIGNED = String.raw`'(?:[^'(]*[ *&])?${NAME}(?:\[abi:\w+\])?`;

const PATTERNS: [Use['kind'], string][] = [
  ['undefined', `undefined reference to '${NAME}`],
  ['conflict', `(?:conflicting types for|no declaration matches|ambiguating new declaration of) ${SIGNED}`],
  ['undeclared', `no previous (?:declaration|prototype) for ${SIGNED}`],
  ['private', `${SIGNED}[^']*' is (?:private|protected) within`],
  ['private', String.raw`(?<name>\w+)(?:\([^()]*\))? has private access`],
  ['const', `passing 'const ${NAME}' as 'this' argument`],
  ['absent', `(?:implicit declaration of function|unknown type name|has no member named) '${NAME}'`],
  [
    'absent',
    `'${NAME}' (?:undeclared|was not declared|has not been declared|is not a member|does not name a type|in namespace)`,
  ],
  ['absent', `no match for '(?<name>operator[^']+)'`],
  ['absent', String.raw`cannot find symbol[\s\S]*?symbol: +(?:method|class|variable) (?<name>\w+)`],
  [
    'signature',
    String.raw`(?:too (?:few|many) arguments to function|argument \d+ of|no matching function for call to) ${SIGNED}`,
  ],
  ['signature', String.raw`(?:method|constructor) (?<name>\w+) in \w+ .* cannot be applied`],
  ['signature', String.raw`(?:no suitable \w+ found for|non-static method) (?<name>\w+)`],
];
const USES = PATTERNS.map(([kind, pattern]) => ({ kind, pattern: new RegExp(pattern) }));

/** The patterns take quadratic time, and a template's error runs to pages. */
const MAX_MESSAGE_CHARS = 600;

export function useIn({ message }: Diagnostic): Use | null {
  const plain = message.slice(0, MAX_MESSAGE_CHARS).replace(/[‘’`]/g, "'");
  for (const { kind, pattern } of USES) {
    const name = pattern.exec(plain)?.groups?.name;
    if (name && name !== 'main') return { kind, name };
  }
  return null;
}
