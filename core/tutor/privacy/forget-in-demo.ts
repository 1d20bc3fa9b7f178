import { sum } from '../../../sandboxes/collections.js';
import { counted } from '../../common/index.js';
import { demoFolder } from '../../course/index.js';
import { hasDatabase, type Store, withStore } from '../../store/index.js';
import { type Forgetting, forget } from './forget.js';
import { identify } from './identify.js';

/** The bots serve the example course until one is imported, so students may have records in its folder too. */
export async function forgetInDemo(data: string, identifiers: string[], options: Forgetting): Promise<boolean> {
  async function erase(demo: Store): Promise<boolean> {
    const { studentIds, authors } = identify(demo, identifiers);
    if (studentIds.length + authors.length === 0) return false;
    const { chat, history, unfinished } = await forget(demo, identifiers, options);
    const attempts = sum(history.map((each) => each.attempts));
    const erased = [
      chat.students > 0 && `their account and ${counted(chat.submissions, 'submission')}`,
      authors.length > 0 && counted(attempts, 'imported attempt'),
      ...unfinished.copies,
    ];
    const verb = options.dryRun ? 'Would also erase' : 'Also erased';
    options.say(`${verb} ${erased.filter(Boolean).join(', ')} in the example course.`);
    return true;
  }
  return hasDatabase(demoFolder(data)) && withStore({ data: demoFolder(data) }, erase, { readOnly: options.dryRun });
}
