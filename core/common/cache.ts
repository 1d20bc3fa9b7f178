/** A past student who has been forgotten lives on in a cache of problems, indexes or models for at most this long. */
export const CACHE_SECONDS = 600;
