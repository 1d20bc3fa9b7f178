/** Why a request gets no hint at all. */
import type { Reply } from '../../common/index.js';
import { type Ruling, showTime } from '../../hints/index.js';
import { selectSubmissionTimes } from '../../store/index.js';
import { RATE_WINDOW_MS } from '../privacy/retention.js';
import type { Visit } from './visit.js';
import * as wording from './wording.js';

/** For a ruling whose cap is `off`. */
export function whyClosed({ lockedUntil, isClosed, releasedAt, zone }: Ruling): Reply {
  if (lockedUntil !== null) return wording.locked(showTime(lockedUntil, zone));
  if (isClosed) return wording.CLOSED;
  return releasedAt === null ? wording.OFF : wording.notReleased(showTime(releasedAt, zone));
}

/** Nothing if the student may hand in another program now. */
export function whyTooSoon({ store, studentId, now }: Visit, { hourlyLimit }: Ruling): Reply | undefined {
  const oldest = selectSubmissionTimes(store, studentId, now() - RATE_WINDOW_MS)[hourlyLimit.value - 1];
  if (oldest === undefined) return undefined;
  return wording.rateLimited(hourlyLimit.value, Math.ceil((oldest + RATE_WINDOW_MS - now()) / 60_000));
}
