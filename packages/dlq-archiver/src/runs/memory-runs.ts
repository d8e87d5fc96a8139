import type { Run, RunStore } from './run';

export function memoryRuns(): RunStore {
  const runs = new Map<string, Run>();
  return {
    put: async (run) => void runs.set(run.id, run),
    get: async (id) => runs.get(id),
    async *list(after) {
      const ids = [...runs.keys()].filter((id) => after === undefined || id < after);
      for (const id of ids.sort().reverse()) yield runs.get(id) as Run;
    },
  };
}
