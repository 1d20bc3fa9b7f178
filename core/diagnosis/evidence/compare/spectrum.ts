/** Rates lines by how they run in the tests that fail, against those that pass. */
import type { Screener } from '../../search/screener.js';

/** A line that runs in every test, as against one that runs in just the failing ones. */
const EVERYWHERE = 0.35;
/** For a line that the failing run with the fewest lines does without. */
const NOT_IN_SMALLEST = 0.6;

/** From 0, if no failing test reaches it, to 1 for each line. `credits` are the program's own, by test. */
export async function spectrumOf(screener: Screener, credits: readonly number[]): Promise<(line: number) => number> {
  const { task } = screener;
  const tests = task.extrasAdvise || task.calibration.isWasteful ? task.checks : task.everyTest;
  const covered = (await screener.cover(tests)).map((lines) => new Set(lines));
  const failing = covered.filter((lines, test) => lines.size > 0 && credits[test] !== 1);
  const [smallest] = failing.toSorted((a, b) => a.size - b.size);
  if (!smallest) return () => 1;
  const usual = failing.length / covered.length;
  return (line) => {
    const failures = failing.filter((lines) => lines.has(line)).length;
    if (failures === 0) return 0;
    const share = failures / covered.filter((lines) => lines.has(line)).length;
    const lift = usual === 1 ? 0 : Math.max(0, (share - usual) / (1 - usual));
    const rating = (EVERYWHERE + (1 - EVERYWHERE) * lift) * Math.sqrt(failures / failing.length);
    return rating * (smallest.has(line) ? 1 : NOT_IN_SMALLEST);
  };
}
