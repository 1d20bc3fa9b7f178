import { type EvidenceSource, placeAt } from './clue.js';

/** The line on which a public test crashed. */
export const exceptions: EvidenceSource = {
  async examine(_task, program, { failure }) {
    const line = failure?.run.error?.line;
    if (!failure || !line) return [];
    const evidence = { kind: 'crash', line, test: failure.number } as const;
    return [{ place: placeAt(program, line), cause: 'crash', evidence, certain: true, mends: [] }];
  },
};
