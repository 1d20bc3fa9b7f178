/** Runs grading and diagnosis off the main thread, here or on workers. */

export { type Analyst, createAnalyst } from './analyst.js';
export { defaultThreads } from './local.js';
export { startWorker } from './remote/worker.js';
export { faultRow, type ResultRow, resultRow } from './result.js';
