/** Reads just enough of a Java text, valid or not, to tell what it declares. */

import { type Token, tokenize } from '../schema/shape.js';

export interface Method {
  name: string;
  isStatic: boolean;
}

export interface TopType {
  name: string;
  isPublic: boolean;
  methods: Method[];
}

export interface Declarations {
  /** Empty without a package line. */
  packageName: string;
  /** Where the package line and the imports start and end. */
  importsStart: number;
  headerEnd: number;
  types: TopType[];
  /** The methods outside any type. */
  methods: Method[];
  /** Whether the text is members of a class, rather than classes. */
  isBare: boolean;
}

/** The tokens before a member's body or semicolon, and those of its body. */
interface Member {
  head: string[];
  body: string[];
}

const TYPE_KEYWORDS = new Set(['class', 'interface', 'enum', 'record']);
const NAME = /^[\p{L}_$]/u;

/** The index after a statement that starts with `keyword` and holds only a name, or `from` if there is none. */
function skipDirective(tokens: readonly Token[], from: number, keyword: string): number {
  if (tokens[from]?.text !== keyword) return from;
  let at = from + 1;
  while (/^([\w$]+|[.*]|\P{ASCII})$/u.test(tokens[at]?.text ?? '')) at++;
  return tokens[at]?.text === ';' ? at + 1 : from;
}

/** Stops at a closing brace that closes nothing, and says so. */
function membersOf(words: readonly string[]): { members: Member[]; balanced: boolean } {
  const members: Member[] = [];
  let member: Member = { head: [], body: [] };
  let braces = 0;
  let brackets = 0;
  for (const word of words) {
    if (braces === 0 && member.head.length === 0 && word !== ';' && word !== '}') members.push(member);
    if (braces === 0 && (word === '(' || word === ')')) brackets += word === '(' ? 1 : -1;
    if (word === '}' && brackets <= 0 && --braces < 0) return { members, balanced: false };
    (braces > 0 ? member.body : member.head).push(word);
    if (word === '{' && brackets <= 0) braces++;
    if (braces === 0 && brackets <= 0 && (word === ';' || word === '}')) member = { head: [], body: [] };
  }
  return { members, balanced: true };
}

function typeName({ head }: Member): string | undefined {
  const at = head.findIndex(
    (word, i) => TYPE_KEYWORDS.has(word) && head[i - 1] !== '.' && NAME.test(head[i + 1] ?? ''),
  );
  const before = head.slice(0, at);
  return at < 0 || before.includes('=') ? undefined : head[at + 1];
}

function methodsOf(members: readonly Member[]): Method[] {
  return members.flatMap((member) => {
    const { head } = member;
    const at = head.findIndex((word, i) => word === '(' && head[i - 2] !== '@');
    const name = head[at - 1];
    if (!name || typeName(member) || head.slice(0, at).includes('=')) return [];
    return [{ name, isStatic: head.includes('static') }];
  });
}

export function declarationsOf(source: string): Declarations {
  const tokens = tokenize(source);
  const endBefore = (index: number) => (tokens[index - 1]?.start ?? -1) + 1;
  const afterPackage = skipDirective(tokens, 0, 'package');
  let afterImports = afterPackage;
  while (skipDirective(tokens, afterImports, 'import') > afterImports) {
    afterImports = skipDirective(tokens, afterImports, 'import');
  }

  const words = tokens.map((token) => token.text);
  const { members, balanced } = membersOf(words.slice(afterImports));
  const types = members.flatMap((member) => {
    const name = typeName(member);
    const methods = name ? methodsOf(membersOf(member.body).members) : [];
    return name ? [{ name, isPublic: member.head.includes('public'), methods }] : [];
  });
  // Methods after a class that was closed too early are that class's mistake.
  const closedEarly = !balanced && members[0] !== undefined && typeName(members[0]) !== undefined;
  return {
    packageName: words.slice(1, Math.max(1, afterPackage - 1)).join(''),
    importsStart: endBefore(afterPackage),
    headerEnd: endBefore(afterImports),
    types,
    methods: methodsOf(members),
    isBare: types.length === 0 || (types.length < members.length && !closedEarly),
  };
}

/** Errs towards yes, which only costs a copy. */
export function mayAssign(text: string, name: string): boolean {
  const variable = name.replaceAll('$', '\\$');
  const assignment = `${variable}[\\s)]*([-+*/%&|^]?=(?!=)|<<=|>>>?=|\\+\\+|--|/[*/])|(\\+\\+|--|\\*/)[\\s(]*${variable}`;
  return new RegExp(assignment).test(text);
}
