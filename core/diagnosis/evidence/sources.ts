import type { Grade } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { Finding } from '../diagnosis.js';
import type { RepairTask } from '../search/task.js';
import { findCrash } from './crash.js';

/** Tells what is wrong with a program without searching for a fix. */
export type EvidenceSource = (task: RepairTask, program: Program, grade: Grade) => Promise<Finding[]>;

/** The most telling first. */
export const EVIDENCE_SOURCES: readonly EvidenceSource[] = [findCrash];
