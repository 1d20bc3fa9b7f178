import type { MessagePort, Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { SandboxError } from '../../sandboxes/sandbox.js';
import { InputError } from './input-error.js';

/** An error's class does not survive the way between threads, so those that matter travel by their place here. */
const KINDS = [SandboxError, InputError, Error];

/** Some errors, such as SQLite's, would lose even their message if they were cloned. */
function pack(error: Error) {
  return { kind: KINDS.findIndex((Kind) => error instanceof Kind), message: error.message, stack: error.stack };
}

function unpack({ kind, message, stack }: ReturnType<typeof pack>): Error {
  return Object.assign(new (KINDS[kind] ?? Error)(message), { stack });
}

/** Lets each end of a port call the other's functions. An argument that is itself a port is handed over. */
export function connect<Remote extends object>(port: MessagePort | Worker, own: object = {}) {
  const isPort = (argument?: MessagePort) => typeof argument?.postMessage === 'function';
  return createBirpc<Remote, object>(own, {
    post: (message) => port.postMessage(message, message.a?.filter(isPort)),
    on: (hear) => void port.on('message', hear),
    serialize: (message) => ({ ...message, e: message.e && pack(message.e) }),
    deserialize: (message) => ({ ...message, e: message.e && unpack(message.e) }),
    timeout: -1,
  });
}
