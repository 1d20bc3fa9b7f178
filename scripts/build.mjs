// Bundles the source into dist/. Node takes over half a second to load its thousand files one by one, in every command
// and every thread. Packages stay in node_modules, and `npm run typecheck` checks the types.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'rolldown';
import { ROOT, rungBin } from './shell.mjs';

/** Whatever is started by its path: commands, threads, child processes, and what set-up and tests load. */
const ENTRIES = [
  'bot/cli/main',
  'core/common/thread-main',
  'core/common/inference/thread',
  'core/course/history/thread',
  'core/course/publishing/job-main',
  'core/jobs/grader',
  'core/jobs/searcher',
  'core/reports/review/worker',
  'models/ccm/manifest',
  'models/inference/gpu',
  'models/inference/worker',
];
/** Built apart, so that the package can leave all of it out. */
const BENCH_ENTRIES = ['bench/main', 'bench/request', 'bench/language-model'];
const DIST = join(ROOT, 'dist');

/**
 * @param {string[]} entries
 * @param {string} chunks
 */
async function bundle(entries, chunks) {
  const { output } = await build({
    cwd: ROOT,
    input: Object.fromEntries(entries.map((entry) => [entry, `./${entry}.ts`])),
    platform: 'node',
    // The bundler brings its own helpers, which are in no installed package.
    external: (id) => /^[^./\0]/.test(id) && !id.startsWith('@oxc-project/runtime'),
    // No module is imported for its effect alone, so a command loads only what it uses of a group's index.ts.
    treeshake: { moduleSideEffects: false },
    checks: { ineffectiveDynamicImport: false },
    write: false,
    output: { chunkFileNames: `${chunks}/[name]-[hash].js` },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? { path: join(DIST, file.fileName), code: file.code } : []));
}

// Docker builds without the benchmarks.
const benchmarks = existsSync(join(ROOT, 'bench')) ? bundle(BENCH_ENTRIES, 'bench/chunks') : [];
const files = (await Promise.all([bundle(ENTRIES, 'chunks'), benchmarks])).flat();
for (const { path, code } of files) {
  // What has not changed is left alone, since a running service or test may be reading it.
  if (existsSync(path) && readFileSync(path, 'utf8') === code) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, code);
}
const built = new Set(files.map(({ path }) => path));
for (const entry of readdirSync(DIST, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile() && !built.has(path)) rmSync(path);
}
chmodSync(rungBin(), 0o755);
