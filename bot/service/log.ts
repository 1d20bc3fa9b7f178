/** The service's log: one JSON object a line, on standard error. It holds no code, no token and no student's name. */
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';

/** Enough to tell one fault from another. The rest of a long message is likely to be what it was working on. */
const MESSAGE_CHARS = 300;
/** Lines that could not be written, as on a full disk, are kept up to this size and then dropped. */
const BACKLOG_BYTES = 1_000_000;

export interface Log extends Pick<Logger, 'info'> {
  warning(message: string): void;
  fault(error: unknown): void;
}

/** Never the error's own fields: the chat libraries put the whole request there, with its token and its text. */
function describe(error: unknown, hide: (text: string) => string): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const [message = ''] = hide(error.message).split('\n');
  return {
    type: error.name,
    code: 'code' in error ? String(error.code) : undefined,
    // A JSON parser quotes the text that it stopped at.
    message: error instanceof SyntaxError ? undefined : message.slice(0, MESSAGE_CHARS),
    at: error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).match(/(?<=^ +at ).*/gm),
    cause: error.cause instanceof Error ? describe(error.cause, hide) : undefined,
  };
}

function standardError(): ReturnType<typeof destination> {
  // A log that cannot be written must not stop the hints.
  return destination({ dest: process.stderr.fd, sync: true, maxLength: BACKLOG_BYTES }).on('error', () => {});
}

export function openLog(
  settings: (string | undefined)[],
  stream: { write(line: string): void } = standardError(),
): Log {
  const secrets = settings.flatMap((secret) => secret || []);
  const hide = (text: string) => secrets.reduce((shown, secret) => shown.replaceAll(secret, '[hidden]'), text);
  const formatters = { level: (level: string) => ({ level }) };
  const logger = pino({ base: null, timestamp: stdTimeFunctions.isoTime, formatters }, stream);
  return {
    info: logger.info.bind(logger),
    warning: (message) => logger.warn(hide(message)),
    fault: (error) => logger.error({ fault: describe(error, hide) }, 'fault'),
  };
}
