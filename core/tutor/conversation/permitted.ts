import type { Diagnosis, Symptom } from '../../diagnosis/index.js';
import type { Ruling } from '../../hints/index.js';

function withoutMadeUpCount(symptom: Symptom): Symptom {
  if (symptom.kind !== 'slow' || !symptom.hotspot?.measured?.madeUp) return symptom;
  const { kind, line } = symptom.hotspot;
  return { ...symptom, hotspot: { kind, line } };
}

/** Where there is a made-up input, the trace and what was observed are of its run. */
function withoutExample({ example: _example, trace: _trace, explanation, ...rest }: Diagnosis): Diagnosis {
  return explanation?.mistake ? { ...rest, explanation: { mistake: explanation.mistake } } : rest;
}

/** The diagnosis without whatever the staff's rules now keep from students. */
export function permitted(diagnosis: Diagnosis, { madeUpInputs }: Ruling): Diagnosis {
  if (madeUpInputs.value === 'on') return diagnosis;
  const { example, symptom } = diagnosis;
  return {
    ...(example ? withoutExample(diagnosis) : diagnosis),
    ...(symptom && { symptom: withoutMadeUpCount(symptom) }),
  };
}
