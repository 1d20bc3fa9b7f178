// What the Discord adapter itself says. Hints, and all that is the same on every platform, are worded in core.
import { LIMITS } from './limits.js';

export const SEARCHING = 'Looking for a hint…';
export const SHORTENED = '(Shortened to fit. The attached file has all of it.)';
export const FAULT = 'Sorry, something went wrong on my side. It was not your code. Please try again.';
export const STOPPING = 'I am restarting. Please try again in a minute.';
export const OUTDATED = 'I no longer know that command or button. Start again with /hint.';
export const STAFF_ONLY = 'Only course staff can set the hint level.';
export const UNKNOWN_CHANNEL = 'I cannot tell which channel this is. Ask me in a channel of the course server.';
export const DOWNLOAD_FAILED = 'I could not fetch your file from Discord. Please upload it again, or paste the code.';
export const PASTE_CUT = `Your paste filled all ${LIMITS.textInput} characters of the box, so its end is probably missing. Use /hint again and upload it as a file.`;

export function fileTooLarge(bytes: number, limit: number): string {
  return `That file is ${Math.ceil(bytes / 1024)} KB, and I read at most ${limit / 1024} KB. Upload just your source file.`;
}
