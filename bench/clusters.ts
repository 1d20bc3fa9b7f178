/** How far the clusters of `rung mistakes` mean something. */
import { printTable } from '../bot/cli/output.js';
import { groupEdits, type Member, REWRITE, UNNAMED } from '../core/course/index.js';
import { openStore } from '../core/store/index.js';
import { inTurn } from './measure.js';

/** Those that have the commonest name of their cluster. */
function sharing(members: readonly Member[]): Member[] {
  const names = new Set(members.flatMap((member) => member.names).filter((name) => !UNNAMED.includes(name)));
  const holders = [...names].map((name) => members.filter((member) => member.names.includes(name)));
  return holders.reduce((most, each) => (each.length > most.length ? each : most), []);
}

function share(groups: readonly Member[][], counts = (_: Member) => true): string {
  const all = groups.flat().filter(counts).length;
  const pure = groups.flatMap((group) => sharing(group)).filter(counts).length;
  return all ? `${((100 * pure) / all).toFixed(1)}% of ${all}` : '-';
}

export async function runClusters({ data }: { data: string[] }): Promise<void> {
  const rows = await inTurn(data, async (folder) => {
    const store = openStore(folder);
    const groups = await groupEdits(store, []).finally(() => store.db.close());
    const rest = groups.map((group) => group.filter(({ names }) => !names.includes(REWRITE)));
    return [folder, groups.length, share(groups), share(groups, ({ edit }) => edit.heldOut), share(rest)];
  });
  printTable([['MODEL', 'CLUSTERS', "HAVE THEIR CLUSTER'S NAME", 'OF HELD-OUT STUDENTS', 'WITHOUT REWRITES'], ...rows]);
}
