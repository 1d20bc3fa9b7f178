import type { Platform } from '../../common/index.js';
import type { Asker, Delivery, Message, Request } from '../../hints/index.js';
import type { Post, Store } from '../../store/index.js';

/** A request as a chat bot hands it over. `Address` is the bot's own plain data, and says where the answer goes. */
export interface Arrival<Address> {
  store: Store;
  asker: Asker;
  request: Request;
  address: Address;
  /** The platform's id for the event or message. An edited message has the same key and a higher revision. */
  key: string;
  revision?: number;
  /** The key of the message whose thread it was written in. */
  thread?: string | undefined;
}

/** A request that is being answered. */
export interface Parcel<Address> {
  id: number;
  key: string;
  revision: number;
  address: Address;
  /** Whether work on it began before, so that something may have been sent of which `address` knows nothing. */
  resumed: boolean;
  /** Stores `address` as it now is, so that after a restart the same message is edited and no second one is sent. */
  save(): void;
  /** Notes a message that was posted in answer, by the key that it would have as an arrival. */
  posted(message: string): void;
}

/** One try at a direct message that answers no request. */
export interface Sending extends Pick<Parcel<unknown>, 'key' | 'resumed'> {
  /** Whether a message that is found, by its key as an arrival, is an earlier one that reads the same. */
  isAnother(found: string): boolean;
}

/** A chat bot, as the queue sees it. */
export interface Courier<Address = unknown> {
  platform: Platform;
  /** The same after a restart, and different for each bot. */
  source: string;
  /** The one workspace that it serves, if it is tied to one. */
  server?: string;
  deliveryOf(parcel: Parcel<Address>): Delivery;
  /**
   * Returns the message's id. Posting twice with the same key should give one message, where the platform can see to
   * that. Throws `InputError` for a channel that is public, or closed to the bot.
   */
  postToStaff(channel: string, message: Message, key: string): Promise<string>;
  /** Throws `InputError` as `postToStaff` does. */
  updatePost(post: Omit<Post, 'source'>, message: Message): Promise<void>;
  /**
   * A direct message that answers no request. If `resumed`, it is looked for first. Returns the key that it would have
   * as an arrival. Throws `UnreachableError`.
   */
  sendDirect(account: string, message: Message, sending: Sending): Promise<string>;
}

/** There is no private way to this student, and trying again would not find one. */
export class UnreachableError extends Error {}
