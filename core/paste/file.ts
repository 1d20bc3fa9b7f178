/** Course programs run to a few kilobytes. This allows some 2,000 lines, and keeps parsing and compiling short. */
export const MAX_CODE_BYTES = 64 * 1024;
