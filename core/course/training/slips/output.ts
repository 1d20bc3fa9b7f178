/** Slips in what is printed. */
import { readsInput } from '../../../diagnosis/index.js';
import {
  deleteStatement,
  insertStatements,
  loopsAround,
  type Program,
  spelling,
  typeOfVariable,
  type Variable,
} from '../../../program/index.js';
import {
  both,
  type Change,
  changed,
  type Fits,
  only,
  replaced,
  retyped,
  rewritten,
  type Slip,
  unguarded,
  type Where,
  within,
} from './slip.js';
import { variablesIn, writtenIn } from './variables.js';

const isText: Where = ({ grammar }, { type }) => grammar.strings.includes(type);
const inText = both(isText, within('output'));
const uses = ({ tokens }: Program, word: string): boolean => tokens.some(({ text }) => text === word);

const PROMPTS = ['Enter a number: ', 'Input: ', 'Please enter the values: ', 'n = '];
const LABELS = ['Result: ', 'The answer is ', 'Output: '];
const CONVERSIONS: Record<string, string> = { int: '%d', char: '%c', double: '%f', float: '%f', 'char[]': '%s' };

/** Prints as the author does. Null where the header for that may be missing. */
function printing(program: Program, value: string | Variable): string | null {
  const shown = typeof value === 'string' ? `"${value}"` : value.name;
  if (program.language === 'python') return `print(${shown})`;
  if (program.language === 'java') return `System.out.println(${shown});`;
  const conversion = typeof value === 'string' ? '' : CONVERSIONS[typeOfVariable(program, value)];
  if (conversion === undefined) return null;
  const std = program.source.includes('std::cout') ? 'std::' : '';
  if (uses(program, 'cout')) return `${std}cout << ${shown}${conversion && ` << ${std}endl`};`;
  return uses(program, 'printf') ? `printf(${conversion && `"${conversion}\\n", `}${shown});` : null;
}

const prompted: Change = (program, statement, random) => {
  const { parent } = statement;
  const name = variablesIn(program, statement).find((each) => typeOfVariable(program, each) !== 'Scanner')?.name;
  const text = printing(program, name && random.chance(0.4) ? `Enter ${name}: ` : random.pick(PROMPTS));
  return text ? insertStatements(program, parent, parent.statements.indexOf(statement), text) : null;
};

/** A print that was put in to watch a variable. Only programs whose output is graded fail by it. */
const watched: Change = (program, statement) => {
  const { parent } = statement;
  const [variable] = writtenIn(program, statement);
  const prints = ['cout', ...program.grammar.printers].some((word) => uses(program, word));
  const text = variable && prints && printing(program, variable);
  return text ? insertStatements(program, parent, parent.statements.indexOf(statement) + 1, text) : null;
};

const PRINTS_LINE_END =
  /^(printf \( "\\n" \)|putchar \( '\\n' \)|.*cout << (.*endl|["']\\n["'])|.*\bprint(ln)? \( \))( ;)?$/;
const PRINTS_SEPARATOR = /^[\w .:]+(\(|<<) ["'](,? ?|\\t)["']( \))? ;$/;

export const endsLine: Fits = (_, { kind, node }) =>
  kind === 'simple' && PRINTS_LINE_END.test(spelling(node)) && !/<<.*<</.test(spelling(node));
export const separates: Fits = (_, { kind, bodies: [then, otherwise], parent }) =>
  kind === 'if' &&
  !otherwise &&
  loopsAround(parent).length > 0 &&
  !!then?.statements.every(({ node }) => PRINTS_SEPARATOR.test(spelling(node)));

const labelled = (_: Program, { text }: { text: string }): string[] =>
  /^("%|f"\{)/.test(text) ? LABELS.map((label) => text.replace('"', `"${label}`)) : [];
const otherCase = (letter: string): string => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase());

// biome-ignore format: a table
export const OUTPUT_SLIPS: Slip[] = [
  ['missing-line-end', 40, retyped(inText, /(?<=[^"'])\\n(?=["']$)/, ''), changed(endsLine, deleteStatement),
    rewritten(only('cpp'), '$a << $b << endl => $a << $b', '$a << $b << std :: endl => $a << $b', '$a << $b << "\\n" => $a << $b'),
    rewritten(only('java'), '$out . println ( $a ) => $out.print($a)')],
  ['extra-line-end', 12, retyped(both(only('c'), inText), /(?<!\\n|^")"$/, '\\n"'), rewritten(only('java'), '$out . print ( $a ) => $out.println($a)'),
    rewritten(only('python'), 'print ( $a , end = $b ) => print($a)')],
  ['missing-space', 8, retyped(inText, /(?<=[:,]|%[a-z]|^") (?!$)/, '')],
  ['extra-space', 6, retyped(inText, /(?<=\w)(?=\\n"$|: )/, ' ')],
  ['wrong-separator', 6, retyped(inText, /\\t|(?<=%[a-z])\\n(?=%)/g, ' ')],
  ['stray-separator', 20, changed(separates, unguarded)],
  ['wrong-case', 8, retyped(inText, /(?<=^f?["'])[A-Za-z](?=[A-Za-z])/, otherCase)],
  ['wrong-words', 8, retyped(inText, /(?<=["' ][A-Za-z]{3})[a-z](?=[a-z]+[ :.!"'\\])/, ''), retyped(inText, /(?<=[a-z])(:(?= )|[.!](?=(\\n)?["']$))/, '')],
  ['extra-text', 10, replaced(inText, labelled)],
  ['missing-text', 6, retyped(inText, /(?<=^f?")[A-Za-z][A-Za-z ]*[:=] ?(?=[%{])/, '')],
  ['decimal-places', 16, retyped(inText, /(?<=%)\.\d(?=l?f)|:\.\df(?=\})/g, '')],
  ['output-format', 12, retyped(inText, /(?<=%)0?\d(?=d)/g, ''), retyped(inText, /(?<=%)0(?=\dd)/g, '')],
  ['wrong-conversion', 4, retyped(both(only('c', 'cpp'), inText), /%(\.\d)?l?f|%ll?d|%c/, '%d')],
  ['prompt-printed', 14, changed((_, { kind, node, parent }) => kind === 'simple' && !parent.owner && readsInput(node), prompted)],
  ['stray-print', 14, changed((_, { kind }) => kind === 'simple', watched)],
];
