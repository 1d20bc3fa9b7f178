import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import {
  checkNames,
  DEFAULT_QUEUE_LIMIT,
  DEFAULT_SEARCH,
  DEFAULTS,
  EMBEDDING_METHODS,
  faultsInFile,
  InputError,
  number,
  parseEnvironment,
  parseShare,
  readText,
  type Variables,
} from '../core/common/index.js';
import { warn } from './cli/output.js';

/** A search must end well inside the 15 minutes for which Discord lets a reply be edited. */
export const MAX_BUDGET_SECONDS = 300;

export const BudgetSeconds = number(
  `a number of seconds above 0 and at most ${MAX_BUDGET_SECONDS}`,
  (seconds) => seconds > 0 && seconds <= MAX_BUDGET_SECONDS,
);

const Count = number('a whole number, 1 or more', (n) => Number.isInteger(n) && n >= 1);

const Share = z
  .string()
  .transform(parseShare)
  .refine((share) => share >= 0 && share <= 1, 'must be a share from 0 to 1, such as 0.25, 1/3 or 25%');

const List = z
  .string()
  .default('')
  .transform((list) => list.split(',').flatMap((item) => item.trim() || []));

const Environment = z
  .object({
    DISCORD_TOKEN: z.string().optional(),
    DISCORD_STAFF_ROLES: List,
    SLACK_BOT_TOKEN: List,
    SLACK_APP_TOKEN: List,
    RUNG_DATA: z.string().default('data'),
    RUNG_COURSE: z.string().optional(),
    RUNG_PYTHON: z.string().optional(),
    RUNG_EMBEDDING: z
      .string()
      .toLowerCase()
      .pipe(z.enum(EMBEDDING_METHODS, `must be one of ${EMBEDDING_METHODS.join(', ')}`))
      .optional(),
    RUNG_WAIT_SECONDS: number('a number of seconds, 0 or more', (n) => n >= 0).default(DEFAULTS.waitSeconds),
    RUNG_REVEAL_SHARE: Share.default(DEFAULTS.revealShare),
    RUNG_HOURLY_LIMIT: Count.default(DEFAULTS.hourlyLimit),
    RUNG_QUEUE_LIMIT: Count.default(DEFAULT_QUEUE_LIMIT),
    RUNG_BUDGET_SECONDS: BudgetSeconds.default(DEFAULT_SEARCH.budgetSeconds),
  })
  .transform((env) => ({
    discordToken: env.DISCORD_TOKEN,
    /** Role ids or names. */
    discordStaffRoles: env.DISCORD_STAFF_ROLES,
    /** One of each for every workspace, in the same order. */
    slackBotTokens: env.SLACK_BOT_TOKEN,
    slackAppTokens: env.SLACK_APP_TOKEN,
    data: env.RUNG_DATA,
    course: env.RUNG_COURSE,
    python: env.RUNG_PYTHON,
    embedding: env.RUNG_EMBEDDING,
    waitSeconds: env.RUNG_WAIT_SECONDS,
    revealShare: env.RUNG_REVEAL_SHARE,
    hourlyLimit: env.RUNG_HOURLY_LIMIT,
    queueLimit: env.RUNG_QUEUE_LIMIT,
    budgetSeconds: env.RUNG_BUDGET_SECONDS,
  }));

/** Holds all of `TutorOptions`: `openTutor({ ...config, data })`. */
export type Config = z.infer<typeof Environment>;

let isLoaded = false;

/** Adds `.env` in the working folder for whatever the environment leaves unset. Throws for a misspelt name in either. */
function loadFile(): void {
  const text = existsSync('.env') ? readText('.env') : '';
  const { faults, warnings } = checkNames(Object.keys(process.env));
  faults.push(...faultsInFile(text));
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  for (const warning of warnings) warn(warning);
  for (const [name, value] of Object.entries(parseEnv(text))) process.env[name] ??= value;
  isLoaded = true;
}

export function loadEnvironment<T>(schema: z.ZodType<T>): T {
  if (!isLoaded) loadFile();
  return parseEnvironment(schema, process.env);
}

export const parseConfig = (env: Variables): Config => parseEnvironment(Environment, env);
export const loadConfig = (): Config => loadEnvironment(Environment);
