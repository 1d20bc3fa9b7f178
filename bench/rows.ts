/** The JSON Lines files that benchmarks read and write. */
import { writeFileSync } from 'node:fs';
import type { z } from 'zod';
import { readText } from '../core/common/index.js';
import { parseRows, throwFaults } from '../core/course/index.js';

export function readRows<T>(path: string, schema: z.ZodType<T>): T[] {
  const faults: string[] = [];
  const rows = parseRows(readText(path), path, schema, faults);
  throwFaults('Nothing was measured. Mend this:', faults);
  return rows;
}

export function writeRows(path: string, rows: readonly object[]): void {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}
