import { SingleBar } from 'cli-progress';
import { printError } from './output.js';

/** In a log file, one line this often shows that the work goes on. */
const LOG_INTERVAL_MS = 10_000;

/** A bar on standard error for each stage in turn. */
export function createProgress() {
  let bar: SingleBar | undefined;
  let current: string | undefined;
  return {
    update(stage: string, done: number, total: number): void {
      if (stage !== current) {
        bar?.stop();
        current = stage;
        bar = new SingleBar({
          format: `${stage.padEnd(19)} [{bar}] {value}/{total}, {duration_formatted}`,
          barsize: 30,
          linewrap: true,
          noTTYOutput: true,
          notTTYSchedule: LOG_INTERVAL_MS,
        });
        bar.start(total, done);
      }
      bar?.update(done);
      if (done === total) bar?.stop();
    },
    /** A line between stages. */
    say(message: string): void {
      bar?.stop();
      printError(message);
    },
    stop: () => bar?.stop(),
  };
}
