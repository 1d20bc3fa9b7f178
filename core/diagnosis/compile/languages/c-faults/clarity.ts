import type { Fault } from '../../fault.js';
import { addBraces, bracketOperands, castSizes, settleAssignment, unchainComparison } from '../../remedies/clarity.js';
import { substitute } from '../../remedies/punctuation.js';
import { STRICT } from './strict.js';

/** Valid code that may not do what it seems to. */
export const CLARITY: Fault[] = [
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
