import { type Diagnosis, type Symptom, withoutExample } from '../../diagnosis/index.js';
import type { Ruling } from '../../hints/index.js';

function withoutMadeUpCount(symptom: Symptom): Symptom {
  if (symptom.kind !== 'slow' || !symptom.hotspot?.measured?.madeUp) return symptom;
  const { kind, line } = symptom.hotspot;
  return { ...symptom, hotspot: { kind, line } };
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
