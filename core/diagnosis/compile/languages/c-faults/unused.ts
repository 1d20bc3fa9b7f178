import type { Fault } from '../../fault.js';
import { substitute } from '../../remedies/punctuation.js';
import { markUnused, removeFunction, removeIdleExpression, removeVariable } from '../../remedies/unused.js';
import { STRICT } from './strict.js';

/** Variables, functions and values that nothing uses. */
export const UNUSED: Fault[] = [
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
