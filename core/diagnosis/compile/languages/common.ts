import type { Compiler } from '../fault.js';

/** Explanations that several compilers' errors share. */
export const SAYS = {
  semicolon: 'A statement on this line does not end properly: it looks as if a semicolon is missing.',
  unclosedBrace: 'A brace that opens a block here is never closed. Check that every { has its }.',
  strayCode:
    'This code seems to be outside any function. Check the braces above it: one may close too early, or never open.',
  bracket: 'The brackets on this line do not pair up, or something is missing between them.',
  quote: 'A piece of text on this line has a quotation mark at one end only.',
  character:
    'This line has a character that is not part of the language. Curly quotes and odd spaces often come from slides or documents.',
  loneElse:
    'This "else" has no "if" to belong to. Look above it for missing braces, or a semicolon straight after the condition.',
  unknownName:
    'The name "{name}" is not known here. Check its spelling and capitals, and that it is declared earlier and not inside another block.',
  redeclared: '"{name}" is declared a second time. A name is declared once, and after that just used.',
  secondMain:
    'There is already a "main": earlier in your code, or in the tests. Where the problem asks only for a function, the tests bring their own.',
  missingReturn: 'This function can reach its end without returning a value. Every path through it needs a return.',
  bareReturn: 'This return gives no value, but the function promises one.',
  uninitialised: '"{name}" may be read here before it has been given a value.',
  notAssignable: 'The left side of this assignment is not something that can hold a value. Did you mean to compare?',
  outsideLoop: 'This statement only makes sense inside a loop, and it is not in one.',
  syntax:
    'The compiler cannot make sense of this line. Look for a missing or extra symbol here, or at the end of the line before.',
} as const;

export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

export const ASSIGNMENT = /(?<![=!<>+\-*/%])=(?!=)/;

export const OPERATOR_SLIPS: Compiler['slips'] = [
  [/=>/, '>='],
  [/=</, '<='],
  [/=!|<>|!==/, '!='],
  [/===/, '=='],
  [/([<>=!]) =/, '$1='],
];

/** Of the languages with C's statements. */
export const BRACE_SLIPS: Compiler['slips'] = [
  ...OPERATOR_SLIPS,
  [/\b(?:elif|elseif|elsif)\b/, 'else if'],
  [/\belse(?= *\()/, 'else if'],
  [/\band\b/, '&&'],
  [/\bor\b/, '||'],
  [/\b(if|while) +([^({][^{]*?)(?= *\{? *$)/, '$1 ($2)'],
  [/\b(if|while) *(\(.*\) *(?:&&|\|\|) *[^{;]*?)(?= *\{? *$)/, '$1 ($2)'],
  [/\b(for *\([^;,]*),([^;,]*),/, '$1;$2;'],
];

export const BRACE_KEYWORDS = words(
  'if else for while do return break continue switch case int char float double long void',
);
