/** Runs grading and diagnosis off the main thread, here or on workers. */

export { type Analyst, createAnalyst } from './analyst.js';
export { indexKeyOf } from './indexes.js';
export { defaultThreads } from './local.js';
export { faultRow, type ResultRow, resultRow } from './result.js';
export { joinFleet } from './workers.js';
