import type { Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import type { RepairTask } from '../search/task.js';

export async function showFailure(_task: RepairTask, _program: Program, diagnosis: Diagnosis): Promise<Diagnosis> {
  return diagnosis;
}
