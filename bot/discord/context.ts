import type { Client } from 'discord.js';
import type { Courier } from '../../core/tutor/index.js';
import type { ChatContext } from '../chat/context.js';
import type { Api } from './api.js';
import type { Address } from './courier.js';

/** What every handler is given. */
export interface Context extends ChatContext {
  client: Client;
  api: Api;
  courier: Courier<Address>;
  /** Ids or names of the roles that make a member a TA. */
  staffRoles: readonly string[];
}
