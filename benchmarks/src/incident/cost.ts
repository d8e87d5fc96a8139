// Azurite reads its whole table for every request, which Azure does not. So its own time grows with
// the table, and each growth is given both in all and as holdfast's CPU time.
import type { Row } from '../harness/report';

export interface Cost {
  found: number;
  ms: number;
  cpuMs: number;
  /** The most that survived a collection. */
  peakBytes: number;
}

const SAMPLE_EVERY = 500;
// Linear growth is a ratio of 1. This leaves room for noise.
const TARGET = 0.8;

/** Measures this process from now on, leaving out the collections that it makes to see its memory. */
export class CostMeter {
  private readonly cost = { ms: 0, cpuMs: 0, peakBytes: 0 };
  private sampledAt = 0;

  constructor() {
    this.addClocks(-1);
  }

  sample(soFar: number): void {
    if (soFar - this.sampledAt < SAMPLE_EVERY) return;
    this.sampledAt = soFar;
    this.addClocks(1);
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    this.cost.peakBytes = Math.max(this.cost.peakBytes, heapUsed + external);
    this.addClocks(-1);
  }

  end(found: number): Cost {
    this.addClocks(1);
    return { found, ...this.cost };
  }

  private addClocks(sign: 1 | -1): void {
    const { user, system } = process.cpuUsage();
    this.cost.ms += sign * performance.now();
    this.cost.cpuMs += (sign * (user + system)) / 1_000;
  }
}

type Sized = [count: number, cost: Cost];

export function growth(job: string, few: Sized, many: Sized): Row[] {
  const row = (what: string, unit: string, of: (cost: Cost, count: number) => number): Row => ({
    name: `${job}: ${what}`,
    unit,
    better: 'lower',
    ours: of(many[1], many[0]),
    peer: { name: `of ${few[0].toLocaleString('en-US')}`, value: of(few[1], few[0]) },
    target: TARGET,
  });
  return [
    row('time, with Azurite', 'µs/record', ({ ms }, count) => (ms * 1_000) / count),
    row('own CPU time', 'µs/record', ({ cpuMs }, count) => (cpuMs * 1_000) / count),
    row('peak live memory', 'MiB', ({ peakBytes }) => peakBytes / 2 ** 20),
  ];
}
