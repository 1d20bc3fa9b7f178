/** How staff get into the web pages: a link that works once, and is exchanged for a session. */
import { createHash, randomBytes } from 'node:crypto';
import {
  deletePass,
  insertPass,
  type PassKey,
  type Staff,
  type Store,
  selectOptionalHolder,
  transaction,
} from '../../store/index.js';

/** Time to move from chat to a browser. A link that is found later in a chat's or a terminal's history is dead. */
export const LINK_MINUTES = 10;
/** A working day. A role that was taken away on the chat platform, which Rung is not told of, lasts no longer. */
export const SESSION_HOURS = 12;

const LIFETIME_MS = { link: LINK_MINUTES * 60_000, session: SESSION_HOURS * 3_600_000 };

type Kind = PassKey['kind'];

function keyOf(kind: Kind, token: string): PassKey {
  return { kind, hash: createHash('sha256').update(token).digest('hex') };
}

/** Returns the token. It is in hex, of which no chat's markup takes any part for its own. */
export function issuePass(store: Store, kind: Kind, { account, role }: Staff, now: number): string {
  const token = randomBytes(24).toString('hex');
  insertPass(store, { ...keyOf(kind, token), account, role, expiresAt: now + LIFETIME_MS[kind] }, now);
  return token;
}

export function holderOf(store: Store, kind: Kind, token: string, now: number): Staff | undefined {
  return selectOptionalHolder(store, keyOf(kind, token), now);
}

/** Spends the link and returns a session's token, or nothing if the link is not good. */
export function beginSession(store: Store, link: string, now: number): string | undefined {
  return transaction(store, () => {
    const staff = holderOf(store, 'link', link, now);
    deletePass(store, keyOf('link', link));
    return staff && issuePass(store, 'session', staff, now);
  });
}

export function endSession(store: Store, token: string): void {
  deletePass(store, keyOf('session', token));
}
