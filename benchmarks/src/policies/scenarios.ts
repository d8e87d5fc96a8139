import * as contenders from './contenders';
import type { Callee, Contenders, Guard } from './contenders';

/** One row of the table: a workload, and who runs it. */
export interface Scenario {
  contenders: Contenders;
  target?: number;
  /** Returns a function that makes `BATCH` calls. */
  prepare(guard: Guard): Promise<() => Promise<unknown>> | (() => Promise<unknown>);
}

export const BATCH = 1_000;

const result = { id: 1 };
const succeeds: Callee = () => Promise.resolve(result);
const readsSignal: Callee = ({ signal }) => Promise.resolve(signal.aborted);
const takesATurn: Callee = () => new Promise((resolve) => setImmediate(resolve));

const reset = Object.assign(new Error('The connection was reset.'), { code: 'ECONNRESET' });

function failsTwiceInThree(): Callee {
  let calls = 0;
  return () => (++calls % 3 === 0 ? Promise.resolve(result) : Promise.reject(reset));
}

const inTurn =
  (callee: Callee, signal?: AbortSignal): Scenario['prepare'] =>
  (guard) =>
  async () => {
    for (let call = 0; call < BATCH; call++) await guard(callee, signal);
  };

const inGroups =
  (size: number, callee: Callee): Scenario['prepare'] =>
  (guard) =>
  async () => {
    for (let calls = 0; calls < BATCH; calls += size)
      await Promise.all(Array.from({ length: size }, () => guard(callee)));
  };

const refused: Scenario['prepare'] = async (guard) => {
  for (let call = 0; call < 10; call++) await guard(() => Promise.reject(reset)).catch(() => {});
  return async () => {
    for (let call = 0; call < BATCH; call++) {
      try {
        await guard(succeeds);
      } catch {
        continue;
      }
      throw new Error('The circuit is not open.');
    }
  };
};

const { retries, breakers, timeouts, signallingTimeouts, bulkheads, queueingBulkheads } =
  contenders;
const { pipelines, signallingPipelines } = contenders;

export const scenarios: Record<string, Scenario> = {
  'Retry + breaker + timeout, signal not read': {
    contenders: pipelines,
    target: 2,
    prepare: inTurn(succeeds),
  },
  'Retry + breaker + timeout, signal read': {
    contenders: signallingPipelines,
    target: 2,
    prepare: inTurn(readsSignal),
  },
  'Retry + breaker + timeout, caller passes a signal': {
    contenders: signallingPipelines,
    target: 2,
    prepare: inTurn(succeeds, new AbortController().signal),
  },
  'Retry + breaker + timeout, callee takes a loop turn': {
    contenders: pipelines,
    target: 2,
    prepare: inTurn(takesATurn),
  },
  'Retry + breaker + timeout, 100 calls share a loop turn': {
    contenders: pipelines,
    target: 2,
    prepare: inGroups(100, takesATurn),
  },
  'Open circuit, refusal': { contenders: breakers, target: 4, prepare: refused },
  'Retry, success': { contenders: retries, target: 2, prepare: inTurn(succeeds) },
  'Closed circuit, success': { contenders: breakers, target: 2, prepare: inTurn(succeeds) },
  'Timeout, signal not read': { contenders: timeouts, target: 2, prepare: inTurn(succeeds) },
  'Timeout, signal read': {
    contenders: signallingTimeouts,
    target: 1,
    prepare: inTurn(readsSignal),
  },
  'Bulkhead, free slot': { contenders: bulkheads, target: 1, prepare: inTurn(succeeds) },
  'Bulkhead, 1,000 calls on 10 slots': {
    contenders: queueingBulkheads,
    target: 1,
    prepare: inGroups(1_000, succeeds),
  },
  'Retry, two failures then success, no delay': {
    contenders: contenders.immediateRetries,
    target: 1,
    prepare: inTurn(failsTwiceInThree()),
  },
};
