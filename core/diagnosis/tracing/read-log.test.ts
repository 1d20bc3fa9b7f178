import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { abridge } from './events.js';
import { expressionsOn } from './example.js';
import { focusOn } from './focus.js';
import { instrument } from './instrument.js';
import { readLog } from './read-log.js';

const CODE = `def f(xs):
    s = 0
    for x in xs:
        if x > s:
            s += xs[0]
    return s`;

it('makes a bounded trace of any log, since the program itself may have written it', async () => {
  await loadLanguage('python');
  const program = parse('python', CODE);
  const probes = instrument(program, expressionsOn(program, [3, 4, 5]));
  const number = fc.integer({ min: -1, max: 8 });
  const key = fc.oneof(number, fc.constantFrom('s', 'x', 'xs', '__proto__', 'length'));
  const rest = fc.oneof(number, fc.string({ maxLength: 300, size: 'max' }), fc.constant('Infinity'));
  const record = fc
    .tuple(fc.constantFrom(...'v@.+-w!'), key, number, rest)
    .map(([event, ...fields]) => event + fields.join(' '));
  const ending = fc.constantFrom('finished', 'crashed', 'cut');

  fc.assert(
    fc.property(
      fc.array(record, { maxLength: 150, size: 'max' }),
      ending,
      number,
      fc.boolean(),
      (records, how, line, isGap) => {
        const recording = { moments: readLog(records.join('\n'), probes).moments, ending: how, output: 'abc' };
        const focused = focusOn({ program, recording, wrong: null, isBadIndex: true }, line, isGap);
        expect(JSON.stringify([abridge(CODE, recording, focused?.anchor), focused?.focus]).length).toBeLessThan(14_000);
      },
    ),
    { seed: 17, numRuns: 150 },
  );
});
