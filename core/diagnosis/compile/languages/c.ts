import type { Compiler, Fault } from '../fault.js';
import { insertion } from '../lines.js';
import {
  isLooseStatement,
  isUnendedPrototype,
  lineLackingSemicolon,
  lineMentioning,
  lineOfUnclosedBrace,
} from '../locate.js';
import {
  addBraces,
  bracketOperands,
  castSizes,
  settleAssignment,
  unchainComparison,
  useBlockComments,
} from '../remedies/clarity.js';
import {
  addReturn,
  declare,
  declareAtTop,
  dropRedeclaration,
  initialise,
  widenScope,
} from '../remedies/declarations.js';
import { matchConversion, removeEmptyPrint, removeExtraArguments } from '../remedies/formats.js';
import { addPrototype, correctHeader, importName, respell, useAnotherVariable } from '../remedies/names.js';
import { balanceBraces, braceAboveElse, closeQuote, endLineWith, substitute } from '../remedies/punctuation.js';
import { removeMain, removeWindowsCalls, wrapInMain } from '../remedies/surroundings.js';
import { markUnused, removeFunction, removeIdleExpression, removeVariable } from '../remedies/unused.js';
import { ASSIGNMENT, BRACE_KEYWORDS, BRACE_SLIPS, SAYS, words } from './common.js';

const STRICT = 'This course treats that as an error.';

/** Compilers read such a statement as a declaration gone wrong, and say so in many ways. */
export const WITHOUT_MAIN: Fault = {
  pattern: /expected |does not name a type|data definition has no type/,
  when: isLooseStatement,
  says: 'This statement is outside any function, where it cannot run. A program starts in a function called "main", and yours has none.',
  remedies: [wrapInMain],
};

const SYNTAX: Fault[] = [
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

/** The error is in the tests, so the words for a line of the student's own would mislead. */
export const IN_TESTS: Fault[] = [
  { pattern: /^(?<said>The tests (?:use|include) .*)/, says: '{said}.' },
  {
    pattern: /^The tests cannot use the program as it is declared: (?!expected )(?<said>.*?)(?: \[-[Wf][^\]]*\])?$/m,
    says: 'The tests cannot use your code as it is declared. Compare its names, parameters and types with theirs. The compiler says: {said}',
  },
];

const NAMES: Fault[] = [
  {
    pattern: /^The hidden tests cannot call/,
    says: 'The hidden tests cannot call your code. Check the name, parameters and return type of each function against the problem.',
  },
  {
    pattern: /\b(?<name>(?:conio|[Ww]indows|dos|tchar|stdafx|pch)\.h): No such file or directory/,
    says: '"{name}" comes only with compilers for Windows. The tests run elsewhere, so do without it and its functions.',
    remedies: [removeWindowsCalls],
  },
  {
    pattern: /(?<name>[\w./+]+): No such file or directory/,
    says: 'There is no header called "{name}". Check its spelling.',
    remedies: [correctHeader],
  },
  {
    pattern: /implicit declaration of (?:built-in )?function '(?<name>\w+)'/,
    says: 'The function "{name}" is not known here. Check its spelling, that its header is included, or that it is declared above this line.',
    remedies: [addPrototype, importName, respell],
  },
  {
    pattern: /'(?<name>\w+)' undeclared/,
    says: SAYS.unknownName,
    hidesUse: true,
    remedies: [importName, widenScope, respell, declare, useAnotherVariable],
  },
  {
    pattern: /unknown type name '(?<name>\w+)'/,
    says: '"{name}" is used as a type, but no such type is known here. Check its spelling and your headers.',
    remedies: [respell, importName],
  },
  {
    pattern: /undefined reference to '(?:__\w+_)?main'/,
    says: 'The program has no function called "main", so it has nowhere to start. Check the spelling.',
    remedies: [substitute(/\b(?:Main|MAIN|mian|man|maim)(?= *\()/, 'main')],
  },
  {
    pattern: /undefined reference to '(?<name>\w+)/,
    says: 'The function "{name}" is called but never defined. Check that its name is spelt the same everywhere.',
    locate: lineMentioning,
    remedies: [respell],
  },
  {
    pattern:
      /(?:redefinition of|conflicting types for|conflicting declaration of C function|ambiguating new declaration of) '(?:\w+ )?main\b/,
    says: SAYS.secondMain,
    remedies: [removeMain],
  },
  {
    pattern: /(?:redeclaration|redefinition) of '(?:[^']*[ *&])?(?<name>\w+)[^']*'/,
    says: SAYS.redeclared,
    remedies: [dropRedeclaration],
  },
  {
    pattern: /conflicting types for (?:built-in function )?'(?<name>\w+)'/,
    says: '"{name}" is described in two different ways. Its declaration, definition and first use must agree, and it must not be a library name.',
  },
  {
    // The compiler reads on into the next file, and takes the prototype for the start of a definition.
    pattern: /no previous (?:declaration|prototype) for/,
    when: isUnendedPrototype,
    says: SAYS.semicolon,
    syntax: true,
    remedies: [endLineWith(';')],
  },
  {
    pattern: /no previous (?:declaration|prototype) for '(?:[^'(]*[ :])?(?<name>\w+)/,
    says: 'No header declares "{name}". A function that other files use must be declared in one, and any other must be marked as this file\'s own.',
    remedies: [({ line }) => [[insertion(line.start, 'static ')]]],
  },
  {
    pattern: /mixed declarations and code/,
    says: 'In this version of C, a block must declare all its variables before its first statement.',
    remedies: [declareAtTop],
  },
  {
    pattern: /'for' loop initial declarations/,
    says: 'In this version of C, a variable cannot be declared inside the brackets of a for loop.',
    remedies: [declareAtTop],
  },
  {
    pattern: /variable length array/,
    says: 'In this version of the language, the size of an array must be a constant, not a variable.',
  },
  {
    pattern: /'(?<name>\w+)' (?:is|may be) used uninitialized/,
    says: SAYS.uninitialised,
    echo: true,
    remedies: [initialise],
  },
];

const UNUSED: Fault[] = [
  {
    pattern: /(?:unused parameter|parameter(?= '\w+' set but not used)) '(?<name>\w+)'/,
    says: `The parameter "{name}" is never used. ${STRICT}`,
    echo: true,
    remedies: [markUnused],
  },
  {
    pattern:
      /(?:unused variable |variable (?='\w+' set but not used)|(?='\w+' defined but not used.*variable))'(?<name>\w+)'/,
    says: `The variable "{name}" is declared, but its value is never used. ${STRICT}`,
    echo: true,
    remedies: [removeVariable],
  },
  {
    pattern: /'(?:[^']* )?(?<name>\w+)(?:\([^']*)?' defined but not used/,
    says: `"{name}" is defined but never used. ${STRICT}`,
    echo: true,
    remedies: [removeFunction],
  },
  {
    pattern: /(?:with|has) no effect|value computed is not used/,
    says: 'Something on this line works out a value and then does nothing with it.',
    remedies: [removeIdleExpression, substitute(/==/, '='), substitute(/([-+*/%])(?= )/, '$1=')],
  },
];

const CLARITY: Fault[] = [
  {
    pattern: /assignment used as truth value/,
    says: 'This condition assigns a value instead of comparing two.',
    remedies: [settleAssignment],
  },
  {
    pattern: /suggest parentheses around (?:'(?<inner>[^']+)'|\w+) (?:within|inside|in operand of) '(?<outer>[^']+)'/,
    says: `This line mixes operators without brackets to show which comes first. ${STRICT}`,
    remedies: [bracketOperands],
  },
  {
    pattern: /comparisons like|comparison of constant .* with boolean expression/,
    says: 'Comparisons cannot be chained as in mathematics: the second one compares the true-or-false result of the first.',
    remedies: [unchainComparison],
  },
  {
    pattern: /suggest braces around empty body/,
    says: 'A semicolon ends this statement at once, so it controls nothing.',
    remedies: [addBraces],
  },
  {
    pattern: /ambiguous 'else'/,
    says: 'Without braces it is unclear which "if" the "else" below belongs to.',
    remedies: [addBraces],
  },
  {
    pattern: /this '(?<name>\w+)' clause does not guard/,
    says: 'This "{name}" controls only one statement, although the layout suggests that it controls more.',
    remedies: [addBraces],
  },
  {
    pattern: /may fall through/,
    says: 'After this statement the program runs on into the next case of the switch.',
    remedies: [substitute(/;(?=\s*$)/, '; /* fall through */'), substitute(/;(?=\s*$)/, '; break;')],
  },
  {
    pattern: /different signedness/,
    says: `This compares a number that can be negative with one that cannot, such as a length. ${STRICT}`,
    remedies: [castSizes],
  },
];

const FORMATS: Fault[] = [
  {
    pattern: /invalid operands to binary & \(have 'char \*'/,
    says: 'A string runs straight into the next argument, with nothing to separate them.',
    hidesUse: true,
    remedies: [substitute(/("[^"]*")(?= *&)/, '$1,')],
  },
  {
    pattern: /zero-length \w+ format/,
    says: `The format on this line is empty, so the call does nothing. ${STRICT}`,
    remedies: [removeEmptyPrint],
  },
  {
    pattern: /too many arguments for format/,
    says: 'This call has more values than its format has % places for.',
    remedies: [removeExtraArguments],
  },
  {
    pattern: /format '(?<name>[^']+)' expects a matching/,
    says: 'The format has a {name} with no value to go with it.',
  },
  {
    pattern:
      /format '(?<name>[^']+)' expects argument of type '(?<wanted>[^']+)'.*argument (?<position>\d+) has type '(?<actual>[^']+)'/,
    says: 'The {name} in this format needs a value of type {wanted}, but it is given one of type {actual}.',
    hidesUse: true,
    remedies: [matchConversion],
  },
  {
    pattern: /does not support the '%lf'/,
    says: 'This version of C does not allow %lf when printing.',
    remedies: [substitute(/("[^"]*?%[\d.]*)lf/, '$1f')],
  },
];

const TYPES: Fault[] = [
  { pattern: /control reaches end|no return statement/, says: SAYS.missingReturn, remedies: [addReturn] },
  { pattern: /'return' with no value|return-statement with no value/, says: SAYS.bareReturn, remedies: [addReturn] },
  {
    pattern: /'return' with a value|return-statement with a value/,
    says: 'This returns a value from a function that is declared to return nothing.',
    remedies: [substitute(/return [^;]+/, 'return')],
  },
  {
    pattern: /return type of 'main'|'::main' must return/,
    says: 'The function "main" has the wrong return type.',
    remedies: [substitute(/void(?= +main)/, 'int')],
  },
  {
    pattern: /return type defaults to|forbids declaration of '\w+' with no type/,
    says: 'This function does not say what type it returns.',
    remedies: [substitute(/(\w+ *\()/, 'int $1'), substitute(/(\w+ *\()/, 'void $1')],
  },
  { pattern: /lvalue required/, says: SAYS.notAssignable, remedies: [substitute(ASSIGNMENT, '==')] },
  {
    pattern: /too (?<amount>few|many) arguments to function '(?:[^'(]* )?(?<name>\w+)/,
    says: 'This call gives "{name}" too {amount} arguments.',
  },
  {
    pattern: /multi-character character|character constant too long/,
    says: 'Single quotes hold exactly one character, and here they hold more.',
    remedies: [substitute(/'\/(\w)'/, "'\\$1'"), substitute(/'((?:\\.|[^'\\]){2,})'/, '"$1"')],
  },
  {
    pattern:
      /between pointer and integer|comparison with string literal|makes (?:integer from pointer|pointer from integer)/,
    says: 'This mixes a single value with a string, an array or an address. Check the kind of quotes, and any & or [ ].',
    remedies: [substitute(/"(\\?.)"/, "'$1'"), substitute(/'(\\?.)'/, '"$1"')],
  },
  {
    pattern: /invalid operands (?:to|of)/,
    says: 'An operator on this line is used on values of a type that it does not work with.',
  },
  {
    pattern: /assignment to expression with array type|invalid array assignment/,
    says: 'A whole array cannot be assigned at once.',
  },
  {
    pattern: /subscripted value is|invalid types .* for array subscript|array subscript is not an integer/,
    says: 'Square brackets need an array before them and a whole number inside them.',
  },
  {
    pattern: /called object|cannot be used as a function/,
    says: 'Something that is not a function is called here. An operator or a semicolon may be missing before a bracket.',
    syntax: true,
  },
  { pattern: /(?:break|continue) statement not within/, says: SAYS.outsideLoop, remedies: [balanceBraces] },
  { pattern: /incompatible (?:pointer )?type/, says: 'A value on this line is not of the type that is needed there.' },
  { pattern: /division by zero/, says: 'This line divides by zero.' },
];

export const c: Compiler = {
  faults: [...IN_TESTS, ...SYNTAX, ...NAMES, ...UNUSED, ...CLARITY, ...FORMATS, ...TYPES],
  keywords: [...BRACE_KEYWORDS, ...words('include define const unsigned struct sizeof')],
  library: {
    '#include <stdio.h>': words('printf scanf getchar putchar puts fgets sprintf sscanf fprintf EOF NULL stdin stdout'),
    '#include <stdlib.h>': words('abs labs llabs atoi atof malloc calloc realloc free exit qsort'),
    '#include <string.h>': words('strlen strcmp strncmp strcpy strncpy strcat strchr strstr strcspn memset memcpy'),
    '#include <ctype.h>': words('isdigit isalpha isalnum isspace isupper islower toupper tolower'),
    '#include <math.h>': words('sqrt pow fabs floor ceil round log exp'),
    '#include <limits.h>': words('INT_MAX INT_MIN LONG_MAX LONG_MIN'),
    '#include <float.h>': words('FLT_MAX FLT_MIN DBL_MAX DBL_MIN'),
    '#include <stdbool.h>': words('bool true false'),
  },
  slips: [...BRACE_SLIPS, [/\binclude(?= *<)/, '#include'], [/(# *(?:define|include)[^;]*);/, '$1']],
  signs: [
    /#\s*include\b/,
    /<std(?:io|lib)\.h>/,
    /\bint\s+main\s*\(/,
    /(?<![.\w])printf\s*\(/,
    /\b(?:scanf|getchar|putchar|strlen)\s*\(/,
  ],
};
