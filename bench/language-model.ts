/** Tries the model that RUNG_LLM names on the example course, and prints what a student or instructor would get. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { print, warn } from '../bot/cli/output.js';
import { settingsFrom } from '../bot/cli/settings.js';
import { DEFAULT_SEARCH, LEVELS } from '../core/common/index.js';
import { findMistakes, storeExamples, wrongPrograms } from '../core/course/index.js';
import { openExplainer, rung } from '../core/hints/index.js';
import { createAnalyst } from '../core/jobs/index.js';
import { singleFile } from '../core/problem/index.js';
import { openStore, selectNamedProblems } from '../core/store/index.js';

const CLUSTERS = 4;

/** Problem ids. With none, every problem is tried. */
const chosen = process.argv.slice(2);
const programs = wrongPrograms().filter(
  ({ name, problem }) => name === 'one-bug' && (chosen.length === 0 || chosen.includes(problem)),
);

const { search: modelAlone } = settingsFrom({ proposers: ['llm'] });
const explainer = openExplainer(warn);
const data = mkdtempSync(join(tmpdir(), 'rung-bench-'));
storeExamples(data);
const store = openStore(data);
const analyst = createAnalyst({ threads: 1, keepSpare: false, warn });

try {
  for (const { problem: id, path } of programs) {
    const [stored] = selectNamedProblems(store, [id]);
    if (!stored) continue;
    const [{ problem }, code] = [stored, readFileSync(path, 'utf8')];
    const { repair, seconds } = await analyst.diagnose(store, stored, singleFile(code), modelAlone);
    const found = repair?.fix ? 'a fix' : repair ? 'a step' : 'nothing';
    print(`${id} (${problem.language}): ${found} from the model alone, in ${seconds.toFixed(1)} s`);
    if (!explainer) continue;

    const diagnosis = await analyst.diagnose(store, stored, singleFile(code), DEFAULT_SEARCH);
    const levels = LEVELS.slice(0, LEVELS.indexOf(diagnosis.confidence) + 1);
    for (const [i, level] of levels.entries()) {
      if (level === 'tests') continue;
      const shown = levels.slice(0, i + 1).flatMap((each) => rung(each, problem, code, diagnosis));
      print(`  ${level}: ${(await explainer.explain({ problem, code, shown, level })) ?? '(dropped)'}`);
    }
  }
  const clusters = await findMistakes(store, [], CLUSTERS, { warn, patient: true });
  for (const { summary, description } of clusters) print(`${summary}: ${description ?? '(dropped)'}`);
} finally {
  await analyst.close();
  store.db.close();
  rmSync(data, { recursive: true });
}
