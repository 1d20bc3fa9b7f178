/** Tells a bare thank-you from words that a TA should read. */
import { readTopic } from './topic.js';

/** Not `yes` or `no`, which may answer the TA's own question. */
const COURTEOUS = new Set(
  `thanks thank thankyou thx thnx ty tysm cheers appreciate appreciated you so very much many a lot for the your help helped
   helps ok okay alright cool nice great awesome perfect oh ah i got it that this works worked now makes sense will try
   again bye`.split(/\s+/),
);

/** Nothing if the text says anything more. */
export function readCourtesy(text: string): 'thanks' | 'okay' | undefined {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (text.includes('?') || !words.every((word) => COURTEOUS.has(word))) return undefined;
  const topic = readTopic(text);
  return topic === 'thanks' || topic === 'okay' ? topic : undefined;
}
