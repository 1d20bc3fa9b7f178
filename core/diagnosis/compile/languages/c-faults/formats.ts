import type { Fault } from '../../fault.js';
import { matchConversion, removeEmptyPrint, removeExtraArguments } from '../../remedies/formats.js';
import { substitute } from '../../remedies/punctuation.js';
import { STRICT } from './strict.js';

/** The formats of printf and scanf, and their arguments. */
export const FORMATS: Fault[] = [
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
