/** Finds the settings that would have no effect, so that a misspelt one does not pass for its default. */
import { closest, distance } from 'fastest-levenshtein';

/** Every variable that Rung, its scripts or its tests read. */
export const KEYS = [
  ...['DISCORD_TOKEN', 'DISCORD_STAFF_ROLES', 'SLACK_BOT_TOKEN', 'SLACK_APP_TOKEN'],
  ...['RUNG_DATA', 'RUNG_COURSE', 'RUNG_PYTHON', 'RUNG_EMBEDDING', 'RUNG_REDIS_URL', 'RUNG_DEBUG', 'RUNG_CHROMIUM'],
  ...['RUNG_WAIT_SECONDS', 'RUNG_REVEAL_SHARE', 'RUNG_HOURLY_LIMIT', 'RUNG_QUEUE_LIMIT', 'RUNG_BUDGET_SECONDS'],
  ...['RUNG_LIBRARIES', 'UNITY_SOURCES'],
  ...['RUNG_WEB_HOST', 'RUNG_WEB_PORT', 'RUNG_WEB_URL'],
  ...['RUNG_LLM', 'RUNG_LLM_MODEL', 'RUNG_LLM_URL', 'RUNG_LLM_KEY', 'RUNG_LLM_SERVER', 'RUNG_LLM_USES'],
  ...['RUNG_LLM_TIMEOUT_SECONDS', 'RUNG_LLM_WHY_SECONDS', 'RUNG_LLM_THINKING_TOKENS'],
];

/** What Kubernetes adds to the environment for a service whose name starts with `rung`. */
const SERVICE_LINK = /_SERVICE_(HOST|PORT)|_PORT_\d+_|^RUNG(_REDIS|_WORKER)?_PORT$/;
/** Below this, two slips make another word: RUNG_PATH is not RUNG_DATA. */
const LONG_KEY_CHARS = 10;

const topicOf = (name: string) => name.split('_')[1];
const sorted = (text: string) => [...text].sort().join('');

/** The key that this is a slip for, or that starts with the same word. */
function meantBy(name: string): string | undefined {
  const typed = name.toUpperCase();
  const nearest = closest(typed, KEYS);
  if (distance(typed, nearest) <= (nearest.length >= LONG_KEY_CHARS ? 2 : 1)) return nearest;
  const swapped = KEYS.find((key) => sorted(key) === sorted(typed));
  const related = KEYS.filter((key) => typed.startsWith('RUNG_') && topicOf(key) === topicOf(typed));
  return swapped ?? (related.length > 0 ? closest(typed, related) : undefined);
}

function unknown(name: string, where: string): string {
  const meant = meantBy(name);
  return `${name}, in ${where}, is not one of Rung's settings. ${meant ? `Did you mean ${meant}?` : 'docs/commands.md lists them.'}`;
}

/** `.env` may be shared with other programs, but what starts with `RUNG_` there is meant for Rung. */
export function faultsInFile(text: string): string[] {
  return text.split('\n').flatMap((line, index) => {
    const [, name = '', equals] = /^\s*(?:export\s+)?([\w.-]+)\s*(=?)/.exec(line) ?? [];
    const where = `line ${index + 1} of .env`;
    if (KEYS.includes(name)) return equals ? [] : `${name}, in ${where}, has no value. Write it as ${name}=VALUE.`;
    return /^RUNG[_.-]/i.test(name) || meantBy(name) ? unknown(name, where) : [];
  });
}

/** A script may have variables of its own, such as RUNG_HOME. Only those that look like a setting are faults. */
export function checkNames(names: readonly string[]): { faults: string[]; warnings: string[] } {
  const strangers = names.filter((name) => /^RUNG_/i.test(name) && !KEYS.includes(name) && !SERVICE_LINK.test(name));
  const about = (isSlip: boolean) =>
    strangers.filter((name) => Boolean(meantBy(name)) === isSlip).map((name) => unknown(name, 'the environment'));
  return { faults: about(true), warnings: about(false) };
}
