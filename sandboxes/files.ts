import { SandboxError, type Settings, type SourceFile } from './sandbox.js';

/** Inside the working directory, and nothing that a compiler would take for an option. */
const PLAIN_PATH = /^(?=.{1,200}$)([\p{L}\p{N}_][\p{L}\p{N}_.+ -]*(\/(?!$)|$))+$/u;
/** What the runners call a program that has no name, and what they build it with. */
const DEFAULT_NAME = /^(main\.(c|cpp|py)|student\.py)$/;
const RESERVED_NAME = /^(main|precompiled\.h.*)(\/|$)/;

export const isHeader = (name: string): boolean => /\.(h|hh|hpp|hxx|tpp)$/i.test(name);

export const isPlainPath = (name: string): boolean => PLAIN_PATH.test(name) && !RESERVED_NAME.test(name);

/** The first path that a runner cannot write: it is not plain, is there twice, or is also another's folder. */
export function unusableName({ name: own, files }: Pick<Settings, 'files' | 'name'>): string | undefined {
  const names = [...(own === undefined ? [] : [own]), ...(files ?? []).map(({ name }) => name)];
  const folders = new Set(names.flatMap((name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))));
  return names.find(
    (name, at) =>
      !isPlainPath(name) ||
      names.indexOf(name) < at ||
      folders.has(name) ||
      (own === undefined && DEFAULT_NAME.test(name)),
  );
}

/** The files to put beside a program. Runners write them, and the program, under these paths with no further check. */
export function filesOf(settings: Pick<Settings, 'files' | 'name'>): readonly SourceFile[] {
  const bad = unusableName(settings);
  if (bad !== undefined) throw new SandboxError(`A file beside a program cannot be called ${JSON.stringify(bad)}.`);
  return settings.files ?? [];
}
