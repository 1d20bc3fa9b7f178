/** The many ways to write one channel. */
import { DM } from './cap.js';

const MENTION = /^<#(\w+)(?:\|[^>]*)?>$/;
/** What "Copy link" gives for a channel, on Discord and on Slack. */
const LINK = /^https:\/\/[\w.-]+\/(?:channels\/\d+|archives|client\/\w+)\/(\w+)/;
const DIRECT = /^(dms?|direct[ _-]messages?)$/i;

/** The id or name alone. */
export function bareChannel(typed: string): string {
  const text = typed.trim();
  const bare = (MENTION.exec(text) ?? LINK.exec(text))?.[1] ?? text.replace(/^#\s*(?=.)/, '');
  return DIRECT.test(bare) ? DM : bare;
}

export function isSameChannel(a: string, b: string): boolean {
  return a === b || bareChannel(a).toLowerCase() === bareChannel(b).toLowerCase();
}

/** The ids of the channels that are called this. `dm` is never one that merely has that name. */
export function channelsCalled(names: ReadonlyMap<string, string>, typed: string): string[] {
  if (bareChannel(typed) === DM) return [];
  return [...names].flatMap(([id, name]) => (isSameChannel(name, typed) ? [id] : []));
}
