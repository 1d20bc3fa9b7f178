/** Apart from the formats themselves, so that the command line can list them without loading their parsers. */
export const FORMAT_IDS = ['tests', 'kattis', 'coderunner', 'progsnap2', 'gradescope', 'table', 'submissions'] as const;
export type FormatId = (typeof FORMAT_IDS)[number];
