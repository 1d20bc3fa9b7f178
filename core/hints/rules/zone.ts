/** Time zones as staff name them. */
import { IANAZone } from 'luxon';
import { InputError } from '../../common/index.js';

/** Of a name quoted back in a message. */
const QUOTED_CHARS = 60;
/** Australia is left out: its further names are states and compass points, not cities. */
const AREAS = ['Africa', 'America', 'Asia', 'Atlantic', 'Europe', 'Indian', 'Pacific'];

/** Node lists Kolkata and Kyiv only by their old names, though it knows the new ones, so each area is tried as well. */
function zoneOfCity(city: string): string | undefined {
  const listed = Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(`/${city}`));
  return listed ?? AREAS.map((area) => `${area}/${city}`).find((zone) => IANAZone.isValidZone(zone));
}

/** Mends the letter case. It keeps a city's name as given, where Node would put the old one. */
function spelt(zone: string): string {
  const known = new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  const isRenamed = known.toLowerCase() !== zone.toLowerCase() && AREAS.some((area) => known.startsWith(area));
  if (!isRenamed || /^us\//i.test(zone)) return known;
  return zone.toLowerCase().replace(/(?<![a-z])[a-z]/g, (initial) => initial.toUpperCase());
}

/** The zone's name as the time zone database spells it. A city alone will do. */
export function readZone(typed: string): string {
  const name = typed
    .trim()
    .normalize('NFD')
    .replace(/\p{M}|\./gu, '')
    .replace(/\s+/g, '_')
    .toLowerCase();
  // Abbreviations such as EST and BST name an offset, or another country's zone, and do not follow summer time.
  const zone = name.includes('/') || name === 'utc' ? name : zoneOfCity(name);
  if (zone !== undefined && IANAZone.isValidZone(zone)) return spelt(zone);
  throw new InputError(
    `"${typed.slice(0, QUOTED_CHARS)}" is not a time zone. Give one such as Europe/Lisbon or UTC, or the largest city that keeps your time.`,
  );
}
