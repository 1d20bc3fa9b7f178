/**
 * Reads unit tests' assertions, and other tests that have more than one text to them. Each keeps its own statements,
 * and only its data varies.
 */
import { groupBy } from '../../../sandboxes/collections.js';
import { splitOutcome } from '../../../sandboxes/outcome.js';
import { type Input, type Language, stdinOf } from '../../../sandboxes/sandbox.js';
import { applySplices } from '../../../sandboxes/splice.js';
import { statementsOf } from '../describe-input.js';
import { isMatch } from '../grading/match.js';
import type { Check, Comparison, Problem, Test } from '../problem.js';
import { markRecords } from './read-call.js';
import { readStdin } from './read-stdin.js';
import { calleesIn, slotsIn } from './slots.js';
import { type Group, isGroup, quotedText, type Value, write } from './value.js';

/** Some of an input's data, and the way to put other data in its place. */
interface Part {
  role: string;
  value: Value;
  put(input: Input, text: string): Input;
}

/** Those that can be shown and varied, which one that runs a whole unit test cannot. */
export const checksOf = ({ unit, input, expected, compare }: Test): Check[] =>
  unit?.checks.filter((check) => !('whole' in check.input)) ?? [{ input, expected, ...(compare && { compare }) }];

/** Whether each test is one text, with one right answer. */
export function hasPlainTests({ tests, compare }: Problem): boolean {
  const isPlain = ({ kind, text, ...rest }: Input): boolean =>
    Object.keys(rest).every((key) => kind === 'snippet' && key === 'stdin');
  return tests.every((test) => !test.unit && isPlain(test.input) && !isMatch(test.compare ?? compare));
}

/** The last comes first, so that putting one in does not move the others. */
function codeParts(language: Language, call: Input): Part[] {
  if (call.kind !== 'call') return [];
  const code = statementsOf(call);
  const textStart = code.length - call.text.length;
  return slotsIn(language, code)
    .reverse()
    .map(({ start, end, role, value }) => {
      const kind = isGroup(value)
        ? value.kind + value.open
        : value.kind === 'text' && language !== 'python' && value.quote;
      const put = (input: Input, text: string): Input =>
        start >= textStart
          ? { ...input, text: applySplices(input.text, [{ start: start - textStart, end: end - textStart, text }]) }
          : {
              ...(input as typeof call),
              setup: applySplices((input as typeof call).setup ?? '', [{ start, end, text }]),
            };
      return { role: `${role} ${kind || value.kind}`, value, put };
    });
}

/** An option or the name of a file stays. */
function argumentParts({ args = [], files = [], written = [] }: Input): Part[] {
  const names = [...files.map(({ name }) => name), ...written];
  return args.flatMap((arg, at) => {
    if (names.includes(arg) || /^-\D|\.\p{L}/u.test(arg)) return [];
    const value: Value = /^-?(0|[1-9]\d{0,8})$/.test(arg)
      ? { kind: 'number', value: Number(arg), point: false, suffix: '' }
      : quotedText('', arg);
    const put = (input: Input, text: string): Input => ({ ...input, args: (input.args ?? []).with(at, text) });
    return { role: `argument ${at} of ${args.length} ${value.kind}`, value, put };
  });
}

/** Standard input and each file, by a role that is the same in every test. */
function streamsOf(input: Input): (Omit<Part, 'value'> & { text: string })[] {
  const typed = {
    role: `input for ${calleesIn(statementsOf(input))}`,
    text: stdinOf(input),
    put: (old: Input, text: string): Input => (old.kind === 'stdin' ? { ...old, text } : { ...old, stdin: text }),
  };
  const files = (input.files ?? []).map(({ name, text }, at) => ({
    role: `file ${name}`,
    text,
    put: (old: Input, other: string): Input => ({ ...old, files: (old.files ?? []).with(at, { name, text: other }) }),
  }));
  return [typed, ...files].filter(({ text }) => text.trim() !== '');
}

/** For each input. A text whose spacing would not survive being read stays as it is. */
function streamParts(inputs: readonly Input[]): Part[][] {
  const streams = inputs.map(streamsOf);
  const values = new Map<unknown, Value | undefined>();
  for (const alike of groupBy(streams.flat(), ({ role }) => role).values()) {
    const read = readStdin(alike.map(({ text }) => text));
    for (const [at, stream] of alike.entries()) values.set(stream, read[at]);
  }
  return streams.map((own) =>
    own.flatMap((stream) => {
      const value = values.get(stream);
      return value && write(value) === stream.text ? { ...stream, value } : [];
    }),
  );
}

/** An error is a kind of its own. So is each value that programs give where there is no proper answer. */
function kindOfAnswer(input: Input, answer: string): string {
  if (input.kind !== 'call') return (input.status && splitOutcome(answer).parts.at(-1)) || '';
  if (input.raises) return answer;
  if (/^(true|false|none|null\w*|nan|-?inf\w*|float\(.*)$/i.test(answer)) return answer.toLowerCase();
  if (/^-\d/.test(answer)) return 'negative';
  return /^(""|''|\[\]|\{\}|\(\))$/.test(answer) ? 'empty' : '';
}

const compares = (input: Input): boolean => input.kind === 'call' && /[=!]=|^\w+$/.test(input.text);

/** For checks of one call. One that makes its own comparison, or only counts mistakes, must come out as it did. */
function usualAnswers(checks: Check[]): (answer: string) => boolean {
  const { input, expected: first } = checks[0] as Check;
  if (compares(input) && /^[01]$/.test(first) && checks.every(({ expected }) => expected === first))
    return (answer) => answer === first;
  const kinds = new Set(checks.map((check) => kindOfAnswer(check.input, check.expected)));
  return (answer) => kinds.has(kindOfAnswer(input, answer));
}

/** The error that a check expects, if any. What leads to one says nothing of which data is valid. */
function errorOf({ input, expected }: Check): string {
  const isError = input.kind === 'call' ? input.raises : input.status && !expected.endsWith('exit status 0\n');
  return isError ? kindOfAnswer(input, expected) : '';
}

function readFamily(language: Language, checks: Check[]): Group[] {
  const inputs = checks.map(({ input }) => input);
  const streams = streamParts(inputs);
  const inCode = inputs.map((input) => codeParts(language, input));
  for (const alike of groupBy(inCode.flat(), ({ role }) => role).values()) {
    const values = alike.map(({ value }) => value);
    markRecords(values, false);
  }
  const parts = inputs.map((input, at) => [...(inCode[at] ?? []), ...argumentParts(input), ...(streams[at] ?? [])]);
  const roles = [...new Set(parts.flat().map(({ role }) => role))];
  const byCall = groupBy(checks, ({ input }) => (input.kind === 'call' ? calleesIn(input.text) + compares(input) : ''));
  return [...byCall.values()].flatMap((alike) => {
    const isUsual = usualAnswers(alike);
    return alike.flatMap((check): Group[] => {
      const own = parts[checks.indexOf(check)] as Part[];
      const form = {
        check,
        roles: own.map(({ role }) => roles.indexOf(role)),
        fill: (texts: string[]) => own.reduce((input, { put }, at) => put(input, texts[at] as string), check.input),
        isUsual,
      };
      const items = own.map(({ value }) => value);
      return items.length > 0 ? [{ kind: 'record', open: '', separator: '', close: '', items, form }] : [];
    });
  });
}

/** What such an output must contain is known only for the test's own input. */
const asksForText = (comparison: Comparison): boolean =>
  isMatch(comparison) && (!!comparison.contains?.length || comparison.pattern !== undefined);

/** One family for the checks that expect no error, and one for each error. */
export function readChecks({ language, compare }: Problem, checks: readonly Check[]): Value[][] {
  const exact = checks.filter((check) => !asksForText(check.compare ?? compare));
  const families = [...groupBy(exact, errorOf).values()].map((family) => readFamily(language, family));
  return families.filter(({ length }) => length > 0);
}
