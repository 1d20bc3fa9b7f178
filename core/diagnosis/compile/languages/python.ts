import type { Compiler, Fault } from '../fault.js';
import { textOfLine } from '../lines.js';
import { expandTabs, reindent } from '../remedies/indentation.js';
import { closeQuote, endLineWith, knownSlips, substitute } from '../remedies/punctuation.js';
import { ASSIGNMENT, OPERATOR_SLIPS, SAYS, words } from './common.js';

// Python stops at its first error, and every one of them is in the syntax.
const FAULTS: Fault[] = [
  {
    pattern: /expected ':'/,
    says: 'This line starts a block, but it does not end the way such a line must. Check for a missing colon, or for extra words before it.',
    remedies: [endLineWith(':'), knownSlips],
  },
  {
    pattern: /expected an indented block/,
    says: 'The line before this one starts a block, but nothing is indented under it.',
    remedies: [reindent],
  },
  {
    pattern: /unexpected indent/,
    says: 'This line is indented further than the one before it, but no block starts there.',
    remedies: [reindent],
  },
  {
    pattern: /unindent does not match|unexpected unindent/,
    says: 'The indentation of this line does not line up with any block above it.',
    remedies: [expandTabs, reindent],
  },
  {
    pattern: /inconsistent use of tabs/,
    says: 'The indentation here mixes tabs and spaces, so Python cannot tell how deep the line is.',
    remedies: [expandTabs],
  },
  {
    pattern: /'(?<name>return|yield)' outside function/,
    says: 'This "{name}" is not inside a function. Check its indentation.',
    remedies: [reindent],
  },
  {
    pattern: /'break' outside loop|not properly in loop/,
    says: `${SAYS.outsideLoop} Check its indentation.`,
    remedies: [reindent],
  },
  { pattern: /unterminated triple-quoted/, says: 'Text in triple quotes starts here and is never closed.' },
  { pattern: /unterminated string|EOL while scanning/, says: SAYS.quote, remedies: [closeQuote] },
  { pattern: /'(?<name>.)' was never closed/, says: 'A {name} on this line is never closed.' },
  { pattern: /unmatched '(?<name>.)'/, says: 'A {name} on this line closes a bracket that was never opened.' },
  {
    pattern: /closing parenthesis '(?<close>.)' does not match opening parenthesis '(?<open>.)'/,
    says: 'A bracket that opens with {open} is closed with {close}.',
  },
  {
    pattern: /Missing parentheses in call to '(?<name>\w+)'/,
    says: '"{name}" is a function, and this line does not call it like one.',
    remedies: [substitute(/\bprint +([^#]*[^#\s])/, 'print($1)')],
  },
  {
    pattern: /Maybe you meant '=='|cannot assign to|cannot contain assignment/,
    says: 'This line assigns where an assignment is not allowed. Did you mean to compare?',
    remedies: [substitute(ASSIGNMENT, '==')],
  },
  {
    pattern: /invalid syntax/,
    when: (code, line) =>
      /\b(?:sum|max|min|any|all|sorted|list|set|tuple|join|print)\[.{0,200}\bfor\b/.test(textOfLine(code, line)),
    says: 'A function on this line is followed by the wrong kind of brackets. Square ones pick an item out of a list.',
    remedies: [substitute(/(\w+)\[([^[\]]*\bfor\b[^[\]]*)\]/, '$1($2)'), substitute(/(\w+)\[(.*)\]/, '$1($2)')],
  },
  {
    pattern: /forgot a comma/,
    says: 'Two values stand side by side here with nothing between them, or a bracket is not closed.',
  },
  { pattern: /invalid (?:non-printable )?character/, says: SAYS.character },
  {
    pattern: /invalid decimal literal/,
    says: 'A number runs straight into a name here. An operator may be missing, and a name cannot start with a digit.',
    remedies: [substitute(/(\d+)(?=[a-zA-Z_])/, '$1 * ')],
  },
  {
    pattern: /leading zeros/,
    says: 'A whole number cannot be written with a zero in front.',
    remedies: [substitute(/\b0+(?=\d)/, '')],
  },
  {
    pattern: /f-string/,
    says: 'Something between the braces of this f-string is not a complete expression, or a brace has no partner.',
  },
  {
    pattern: /invalid syntax|expected '/,
    says: 'Python cannot make sense of this line. Look for a misspelt keyword, a missing or extra symbol, or an "else" that is not lined up with its "if".',
    remedies: [knownSlips, reindent],
  },
];

export const python: Compiler = {
  faults: FAULTS.map((fault) => ({ ...fault, syntax: true })),
  keywords: words('def return if elif else for while in not and or import from lambda break continue try except'),
  library: { 'import math': ['math'], 'import sys': ['sys'] },
  slips: [
    ...OPERATOR_SLIPS,
    [/\belse +if\b|\belse?if\b/, 'elif'],
    [/\belse(?= +[^:\s].*:)/, 'elif'],
    [/\belif(?= *:)/, 'else'],
    [/&&/, 'and'],
    [/\|\|/, 'or'],
    [/!(?!=) */, 'not '],
    [/(\+|-)\1(?= *$)/, ' $1= 1'],
    [/(?<=\b(?:if|elif|while|return)\b.*[^=!<>])=(?!=)/, '=='],
    [/(?<=^\s*)(\w+\(.*\):)/, 'def $1'],
  ],
  signs: [
    /^\s*def\s+\w+\s*\(.*\).*:\s*$/m,
    /^\s*(?:if|elif|while)\b[^{;]*:\s*$/m,
    /^\s*for\s+[\w, ]+\s+in\s/m,
    /(?<![.\w])print\s*\(.*\)\s*$/m,
    /(?<![.\w])(?:input|len|range)\s*\([^;{]*$/m,
    /^\s*(?:import\s+\w+|from\s+\w+\s+import\b[^;]*)\s*$/m,
  ],
};
