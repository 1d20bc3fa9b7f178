/** What the ids of Discord and Slack look like, which tells them from names. */
import { InputError, type Platform } from '../../common/index.js';

type Kind = 'account' | 'channel' | 'server';

const SLACK_PREFIXES: Record<Kind, string> = { account: 'UW', channel: 'CG', server: 'TE' };

/** Strict enough that no name passes for one. */
export function isPlatformId(kind: Kind, typed: string): boolean {
  return new RegExp(String.raw`^(\d{17,20}|[${SLACK_PREFIXES[kind]}](?=.*\d)[A-Z\d]{6,})$`).test(typed);
}

/** For a setting in which a name would do nothing. */
export function requirePlatformId(platform: Platform, kind: 'channel' | 'server', typed: string): string {
  const id = isPlatformId(kind, typed.toUpperCase()) && /^.\d/.test(typed) ? typed.toUpperCase() : typed;
  if (new RegExp(platform === 'discord' ? '^[0-9]+$' : `^[${SLACK_PREFIXES[kind]}][A-Z0-9]+$`).test(id)) return id;
  const example = platform === 'discord' ? '123456789012345678' : `${kind === 'channel' ? 'C' : 'T'}0123ABCD`;
  throw new InputError(`"${typed}" is not the id of a ${kind} on ${platform}. Give one such as ${example}.`);
}

/** Nothing for a name that was given in a terminal. */
export function platformOfAccount(account: string): Platform | undefined {
  if (!isPlatformId('account', account)) return undefined;
  return /^\d/.test(account) ? 'discord' : 'slack';
}
