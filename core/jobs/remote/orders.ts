/** How a worker carries out one order, on the same threads as the service would. */
import type { Redis } from 'ioredis';
import pLimit from 'p-limit';
import type { Problem } from '../../problem/index.js';
import { openLocalMachine } from '../local.js';
import { mostGradings, searchSlots } from '../machine.js';
import { fetchContent } from './content.js';
import { createModelCache } from './models.js';
import type { Order } from './wire.js';

export interface Orders {
  /** Resolves to an `Answer`, and never rejects. */
  carryOut(order: Order): Promise<{ fault: string } | { value: object; modelFaults: string[] }>;
  close(): Promise<void>;
}

export function openOrders(redis: Redis, threads: number): Orders {
  const machine = openLocalMachine(threads, { keepSpare: true });
  const models = createModelCache(redis);
  // One service keeps to these by itself, but two may share a worker.
  const limits = { grade: pLimit(mostGradings(machine)), search: pLimit(searchSlots(machine)) };

  const fetchText = async (name: string) => (await fetchContent(redis, name)).toString();
  const fetchProblem = async (name: string) => JSON.parse(await fetchText(name)) as Problem;

  async function run(order: Order, onModelFault: (message: string) => void): Promise<object> {
    if (order.kind === 'grade')
      return machine.grade({ problem: await fetchProblem(order.problem), files: order.files });
    const { problem, index, files, options, graded } = order;
    return machine.search({
      contentHash: `${problem} ${index}`,
      content: async () => ({ problem: await fetchProblem(problem), index: await fetchText(index) }),
      files,
      options,
      graded,
      models: await models.folderFor(order.models),
      onModelFault,
    });
  }

  return {
    async carryOut(order) {
      const modelFaults: string[] = [];
      try {
        return { value: await limits[order.kind](run, order, (fault) => modelFaults.push(fault)), modelFaults };
      } catch (error) {
        return { fault: (error as Error).message };
      }
    },
    async close() {
      await machine.close();
      await models.close();
    },
  };
}
