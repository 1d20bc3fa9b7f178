/** The process that checks or publishes one draft. */
import { InputError } from '../../common/index.js';
import { explainDatabaseFault } from '../../store/index.js';
import type { Progress } from '../history/grading.js';
import type { Job, Message, Published } from './job.js';
import { publish } from './publish.js';
import { reviewDraft } from './review.js';
import { readContent } from './source.js';

const progress: Progress = (name, done, total) => process.send?.({ stage: { name, done, total } } satisfies Message);
const onCommit = (result: Published) => process.send?.({ result } satisfies Message);

async function run({ place, content, order }: Job): Promise<Message> {
  try {
    progress('Reading', 0, 0);
    const reading = await readContent(place, content);
    return { result: await (order ? publish(reading, order, { progress, onCommit }) : reviewDraft(reading, progress)) };
  } catch (cause) {
    const error = explainDatabaseFault(cause) as Error;
    return error instanceof InputError ? { refusal: error.message } : { fault: error.stack ?? String(error) };
  }
}

// The service ends it, by a kill or by going away. A terminal's Ctrl+C comes here too, and would cut a publishing short.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit(1));
process.once('message', async (job: Job) => {
  const message = await run(job);
  process.send?.(message, () => process.exit(0));
});
