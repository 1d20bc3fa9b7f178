/** Slips inside a literal that is a small language of its own: a regular expression, a format, or a set of characters. */
import { statementsOf } from '../../../../problem/index.js';
import { DATA_LITERAL, type Node, type Program, replaceRange } from '../../../../program/index.js';
import { referencesOf } from '../../../files/context.js';
import type { Context, Suggestions } from '../../proposer.js';
import { callAround } from '../printing.js';
import { literalOf, missesOf, stringsIn, withText } from './misses.js';

/** What is looked for, and what each place where it is found may have meant. */
type Slip = [found: RegExp, ...meant: string[]];

const IN_PATTERNS: Slip[] = [
  [/(?<!A-Z)a-z(?!A-Z)/g, 'a-zA-Z'],
  [/(?<!a-z)A-Z(?!a-z)/g, 'a-zA-Z'],
  [/(?:a-z|A-Z)(?=[^\]\d]*\])/g, '$&0-9'],
  [/(?<=[zZ])0-9/g, ''],
  [/[012]-9/g, '0-9', '1-9', '2-9'],
  [/\\+w/g, '[a-zA-Z0-9]', '[a-zA-Z]'],
  [/(?<=[\].)a-z])[*+](?!\?)/g, '*', '+', '$&?', ''],
  [/(?:\]|\\[dsw])(?![*+?{])/g, '$&+', '$&?'],
  [/\[\^?/g, '[', '[^'],
  [/^(?!\^)/g, '^'],
  [/(?<!\$)$/g, '$$'],
];
const IN_FORMATS: Slip[] = [
  [/%[0-4]?[0-4]?d/g, '%02d', '%d'],
  [/%(?=\d+[sd])/g, '%-'],
  [/%-/g, '%'],
  [/(?<=\{[^{}]*:)[<>]/g, '<', '>'],
  [/(?<=\{[^{}]*:)(?=[1-9]d?\})/g, '0'],
  [/(?<=\{[^{}:]*)\}/g, ':02}'],
];
const IN_DATES: Slip[] = [
  [/\b(mm|MM)\b/g, 'MM', 'mm'],
  [/\b(dd|DD)\b/g, 'dd'],
  [/\b(hh|HH)\b/g, 'HH', 'hh'],
  [/\b(YYYY|yy)\b/g, 'yyyy'],
  [/%[mM]/g, '%m', '%M'],
  [/%[yY]/g, '%y', '%Y'],
  [/(%[dm]|dd|MM)([-/.])(%[dm]|dd|MM)/g, '$3$2$1'],
];
/** The expressions in an f-string's holes, which the parser leaves alone. */
const IN_HOLES: Slip[] = [
  [/(?<=\{[^{}:]*) ?[-+] ?1\b/g, '', ' + 1', ' - 1'],
  [/(?<=\{[^{}:]*)[a-z_][\w.]*(?=[\]}:])/gi, '$& - 1', '$& + 1'],
  [/(?<=\{)[a-z_][\w.[\]]*(?=[ }:])/gi, 'abs($&)', '$&.capitalize()', '$&.lower()'],
  [/(?<=\{[^{}:]*)(\/\/?|%)/g, '//', '%'],
];

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';
const SEQUENCES = [ALPHABET, [...ALPHABET].reverse().join(''), '0123456789', '0123456789abcdef'].flatMap((text) => [
  text,
  text.toUpperCase(),
]);
/** Characters of a literal that is looked into. */
const MAX_CHARS = 200;

function versionsOf(text: string, slips: Slip[]): string[] {
  return slips.flatMap(([found, ...meant]) =>
    [...text.matchAll(found)].flatMap(({ index }) =>
      meant.map((each) =>
        text.replace(Object.assign(new RegExp(found, found.flags.replace('g', 'y')), { lastIndex: index }), each),
      ),
    ),
  );
}

function isPattern(program: Program, token: Node): boolean {
  const isPassed = /^(sub|findall|match(es)?|fullmatch|search|compile|replaceAll|regex)$/.test(
    callAround(program, token),
  );
  return /\[[^\]]*\w-\w|\\[dsw]/.test(token.text) || (isPassed && token.parent?.children[1] === token);
}

/** An alphabet with a letter left out, typed twice, or out of turn. */
function sequencesNear(text: string): string[] {
  const slipsFrom = (whole: string): number =>
    [...whole].filter((each, i) => !text.includes(each) || text.indexOf(each) < text.indexOf(whole[i - 1] ?? each))
      .length;
  return SEQUENCES.filter((whole) => Math.abs(whole.length - text.length) <= 2 && slipsFrom(whole) <= 2);
}

/** A set such as `"aeiou"`, with one member fewer, with one that the reference's like set has, or in both cases. */
function setsNear({ problem }: Context, text: string, failing: string): string[] {
  const members = [...text];
  const theirs = referencesOf(problem)
    .flatMap(stringsIn)
    .map((token) => literalOf(token).inside.toLowerCase());
  const lacking = [...ALPHABET].filter(
    (letter) =>
      failing.includes(letter) &&
      !text.toLowerCase().includes(letter) &&
      theirs.some((set) => set.includes(letter) && members.every((each) => set.includes(each.toLowerCase()))),
  );
  const isUpper = text === text.toUpperCase();
  const other = isUpper ? text.toLowerCase() : text.toUpperCase();
  return [
    ...lacking.map((letter) => text + (isUpper ? letter.toUpperCase() : letter)),
    ...members.flatMap((each) => (failing.includes(each.toLowerCase()) ? text.replace(each, '') : [])),
    ...(/^([a-z]+|[A-Z]+)$/.test(text) ? [text + other] : []),
  ];
}

function isSet(program: Program, token: Node, text: string): boolean {
  const isSearched =
    /^(not )?in$/.test(program.tokens[token.first - 1]?.text ?? '') ||
    /^(indexOf|contains|find|strchr|set)$/.test(callAround(program, token)) ||
    (/^(right|value)$/.test(token.field ?? '') && token.parent?.type !== 'pair');
  return isSearched && /^[^\\ ]{2,12}$/.test(text) && new Set(text).size === text.length;
}

/** The holes of an f-string with another variable in them, and a string with holes that lacks its `f`. */
function holesOf(program: Program, token: Node): string[] {
  const literal = literalOf(token);
  const names = program.variables.flatMap(({ name, scope, binding, routine }) =>
    binding && routine && scope.start < token.start && token.end <= scope.end && name !== 'self' ? name : [],
  );
  const named = new RegExp(String.raw`(?<=\{[^{}:]*)\b(${names.join('|')})\b(?=[^{}]*\})`, 'g');
  if (program.language !== 'python' || names.length === 0) return [];
  if (!/^f/i.test(literal.open)) return token.text.match(named) ? [`f${token.text}`] : [];
  return versionsOf(literal.inside, [[named, ...names], ...IN_HOLES]).map(
    (text) => literal.open + text + literal.close,
  );
}

export function mutatePatterns(context: Context, suggest: Suggestions): void {
  const { program } = context;
  const calls = missesOf(context).flatMap(({ test, call }) => (test.public ? statementsOf(call) : []));
  const failing = (calls.join('\n').match(new RegExp(DATA_LITERAL, 'g')) ?? []).join('').toLowerCase();
  for (const token of suggest.eachOf(stringsIn(program).filter(({ text }) => text.length <= MAX_CHARS))) {
    const literal = literalOf(token);
    const { inside } = literal;
    const offer = (weight: number, literals: string[]): void => {
      const others = new Set(literals.filter((text) => text !== token.text));
      for (const text of others)
        suggest.edit(weight / Math.sqrt(others.size), () => replaceRange(program, token, text));
    };
    const quoted = (texts: string[]): string[] => texts.map((text) => withText(literal, text));
    offer(2, quoted(sequencesNear(inside)));
    offer(0.5, holesOf(program, token));
    if (isPattern(program, token)) offer(1, quoted(versionsOf(inside, IN_PATTERNS)));
    else if (/yy|%[Yy]/i.test(inside) && /^(\W|[dmyh])+$/i.test(inside)) offer(1, quoted(versionsOf(inside, IN_DATES)));
    else if (isSet(program, token, inside)) offer(0.5, quoted(setsNear(context, inside, failing)));
    else offer(0.3, quoted(versionsOf(inside, IN_FORMATS)));
  }
}
