import type { Writable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import type { Reply } from '../../core/common/index.js';
import { render } from './render.js';

/** A terminal cannot edit a message as a chat platform does, so a reply goes on from where its preview ended. */
export function openScreen(output: Writable, colour: boolean) {
  let previewed: Reply = [];
  return {
    preview(reply: Reply): void {
      output.write(`${render(reply, colour)}\n`);
      previewed = reply;
    },
    show(reply: Reply): void {
      // The answer to a question may stand between blocks that were previewed.
      let next = 0;
      const fresh = reply.filter((block) => {
        const wasShown = isDeepStrictEqual(block, previewed[next]);
        next += Number(wasShown);
        return !wasShown;
      });
      output.write(fresh.length === 0 ? '\n' : `${render(fresh, colour)}\n\n`);
      previewed = [];
    },
  };
}
