import type { Diagnosis, Symptom } from '../../diagnosis/index.js';
import type { Ruling } from '../../hints/index.js';

function withoutMadeUpCount(symptom: Symptom): Symptom {
  if (symptom.kind !== 'slow' || !symptom.hotspot?.measured?.madeUp) return symptom;
  const { kind, line } = symptom.hotspot;
  return { ...symptom, hotspot: { kind, line } };
}

/** The diagnosis without whatever the staff's rules now keep from students. */
export function permitted(diagnosis: Diagnosis, { madeUpInputs }: Ruling): Diagnosis {
  if (madeUpInputs.value === 'on') return diagnosis;
  // Where there is a made-up input, the trace and the explanation speak of it.
  const { example, trace: _trace, explanation: _explanation, ...rest } = diagnosis;
  const { symptom } = diagnosis;
  return { ...(example ? rest : diagnosis), ...(symptom && { symptom: withoutMadeUpCount(symptom) }) };
}
