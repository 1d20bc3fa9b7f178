import type { Interaction } from 'discord.js';
import type { Context } from './context.js';
import { LIMITS } from './limits.js';
import { handle, tell } from './route.js';
import { STOPPING } from './wording.js';

export interface Inbox {
  receive(interaction: Interaction): void;
  /** Turns new interactions away, and waits for those in hand. */
  drain(): Promise<void>;
}

/** Discord may send an event more than once, and discord.js passes every copy on. */
export function openInbox(context: Context): Inbox {
  const seen = new Set<string>();
  const inHand = new Set<Promise<void>>();
  let draining = false;
  return {
    receive(interaction) {
      const { id } = interaction;
      if (seen.has(id)) return;
      seen.add(id);
      setTimeout(() => seen.delete(id), LIMITS.interactionMs).unref();

      const work = draining ? tell(interaction, STOPPING, context) : handle(interaction, context);
      inHand.add(work);
      void work.finally(() => inHand.delete(work));
    },
    async drain() {
      draining = true;
      await Promise.all(inHand);
    },
  };
}
