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
      const firstNew = reply.findIndex((block, index) => !isDeepStrictEqual(block, previewed[index]));
      output.write(firstNew === -1 ? '\n' : `${render(reply.slice(firstNew), colour)}\n\n`);
      previewed = [];
    },
  };
}
