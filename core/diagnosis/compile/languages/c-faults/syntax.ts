import type { Fault } from '../../fault.js';
import { isLooseStatement, lineLackingSemicolon, lineOfUnclosedBrace } from '../../locate.js';
import { useBlockComments } from '../../remedies/clarity.js';
import { balanceBraces, braceAboveElse, closeQuote, endLineWith, substitute } from '../../remedies/punctuation.js';
import { wrapInMain } from '../../remedies/surroundings.js';
import { SAYS } from '../common.js';
import { STRICT } from './strict.js';

/** Compilers read such a statement as a declaration gone wrong, and say so in many ways. */
export const WITHOUT_MAIN: Fault = {
  pattern: /expected |does not name a type|data definition has no type/,
  when: isLooseStatement,
  says: 'This statement is outside any function, where it cannot run. A program starts in a function called "main", and yours has none.',
  remedies: [wrapInMain],
};

/** C and C++ that cannot be parsed. */
export const SYNTAX: Fault[] = [
  WITHOUT_MAIN,
  {
    pattern: /C\+\+ style comments|expected .* before '\/' token/,
    says: 'This version of C has no comments that start with two slashes.',
    remedies: [useBlockComments],
  },
  { pattern: /missing terminating/, says: SAYS.quote, syntax: true, remedies: [closeQuote] },
  { pattern: /stray '|extended character/, says: SAYS.character, syntax: true },
  {
    pattern: /unterminated comment/,
    says: 'A comment starts on this line and is never closed.',
    syntax: true,
    remedies: [substitute(/(\S.*)$/, '$1 */')],
  },
  {
    pattern: /expected .* at end of input/,
    says: SAYS.unclosedBrace,
    syntax: true,
    locate: lineOfUnclosedBrace,
    remedies: [balanceBraces],
  },
  {
    pattern: /forbids nested functions|function-definition is not allowed here/,
    says: 'A function starts inside another one. A brace that opens a block here is probably never closed.',
    syntax: true,
    locate: lineOfUnclosedBrace,
    remedies: [balanceBraces],
  },
  {
    pattern: /expected declaration specifiers before|parameter '\w+' is initialized/,
    says: 'The header of a function above this line is not followed by an opening brace or a semicolon.',
    syntax: true,
    remedies: [balanceBraces],
  },
  {
    pattern: /'else' without a previous 'if'|expected '}' before 'else'/,
    says: SAYS.loneElse,
    syntax: true,
    remedies: [balanceBraces, braceAboveElse],
  },
  {
    pattern:
      /expected (?:.*, |.* or )?';'.*?(?: before '?(?<next>[^' ]+)|$)|expected initializer before '(?<after>\w+)/,
    says: SAYS.semicolon,
    syntax: true,
    locate: (code, line, { next, after }) => lineLackingSemicolon(code, line, { next: next ?? after }),
    remedies: [endLineWith(';')],
  },
  {
    pattern: /expected (?:identifier or '\('|unqualified-id|declaration) before '(?:[{}]|if|else|for|while|return)'/,
    says: SAYS.strayCode,
    syntax: true,
    remedies: [balanceBraces],
  },
  { pattern: /expected '[()[\]]'|expected statement before '[)\]]'/, says: SAYS.bracket, syntax: true },
  {
    pattern: /expected (?:primary-)?expression/,
    says: 'A value is missing on this line, or a symbol stands where a value should be.',
    syntax: true,
  },
  {
    pattern: /extra ';'/,
    says: `There is a semicolon here that ends nothing. ${STRICT}`,
    remedies: [substitute(/;(?=\s*$)/, '')],
  },
  {
    pattern: /invalid preprocessing directive|#include expects/,
    says: 'This line starts with # but is not a well-formed #include or #define.',
    syntax: true,
  },
  { pattern: /^(?:error: )?expected /, says: SAYS.syntax, syntax: true },
];
