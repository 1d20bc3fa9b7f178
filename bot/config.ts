import { existsSync } from 'node:fs';
import { z } from 'zod';
import { number, parseEnvironment, type Variables } from '../core/environment.js';
import { DEFAULT_SEARCH, EMBEDDING_METHODS } from '../core/repair/repair.js';
import { DEFAULTS } from '../core/rules/defaults.js';

export { number, parseEnvironment };

/** A search must end well inside the 15 minutes for which Discord lets a reply be edited. */
export const MAX_BUDGET_SECONDS = 300;

export const BudgetSeconds = number(
  `a number of seconds above 0 and at most ${MAX_BUDGET_SECONDS}`,
  (seconds) => seconds > 0 && seconds <= MAX_BUDGET_SECONDS,
);

const Environment = z
  .object({
    DISCORD_TOKEN: z.string().optional(),
    DISCORD_STAFF_ROLES: z.string().default(''),
    RUNG_DATA: z.string().default('data'),
    RUNG_COURSE: z.string().optional(),
    RUNG_PYTHON: z.string().optional(),
    RUNG_EMBEDDING: z
      .string()
      .toLowerCase()
      .pipe(z.enum(EMBEDDING_METHODS, `must be one of ${EMBEDDING_METHODS.join(', ')}`))
      .optional(),
    RUNG_WAIT_SECONDS: number('a number of seconds, 0 or more', (n) => n >= 0).default(DEFAULTS.waitSeconds),
    RUNG_REVEAL_SHARE: number('a share from 0 to 1', (n) => n >= 0 && n <= 1).default(DEFAULTS.revealShare),
    RUNG_BUDGET_SECONDS: BudgetSeconds.default(DEFAULT_SEARCH.budgetSeconds),
  })
  .transform((env) => ({
    discordToken: env.DISCORD_TOKEN,
    /** Role ids or names. */
    discordStaffRoles: env.DISCORD_STAFF_ROLES.split(',')
      .map((role) => role.trim())
      .filter(Boolean),
    data: env.RUNG_DATA,
    course: env.RUNG_COURSE,
    python: env.RUNG_PYTHON,
    embedding: env.RUNG_EMBEDDING,
    waitSeconds: env.RUNG_WAIT_SECONDS,
    revealShare: env.RUNG_REVEAL_SHARE,
    budgetSeconds: env.RUNG_BUDGET_SECONDS,
  }));

/** Holds all of `TutorOptions`: `openTutor({ ...config, data })`. */
export type Config = z.infer<typeof Environment>;

/** Reads the environment, and `.env` in the working folder for whatever the environment leaves unset. */
export function loadEnvironment<T>(schema: z.ZodType<T>): T {
  if (existsSync('.env')) process.loadEnvFile('.env');
  return parseEnvironment(schema, process.env);
}

export const parseConfig = (env: Variables): Config => parseEnvironment(Environment, env);
export const loadConfig = (): Config => loadEnvironment(Environment);
