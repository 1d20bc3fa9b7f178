import type { Fault } from '../../fault.js';
import { addReturn } from '../../remedies/declarations.js';
import { balanceBraces, substitute } from '../../remedies/punctuation.js';
import { ASSIGNMENT, SAYS } from '../common.js';

/** Values, calls and returns that do not fit where they stand. */
export const TYPES: Fault[] = [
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
