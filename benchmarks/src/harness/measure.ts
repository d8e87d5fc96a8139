import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)] ?? NaN;
}

/** Each contender's median over rounds that take turns, so that a slow moment hits them all alike. */
export async function interleaved<Name extends string>(
  rounds: number,
  contenders: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(contenders) as Name[];
  const samples = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      samples.get(name)?.push(await contenders[name]());
    }
  }
  return Object.fromEntries([...samples].map(([name, values]) => [name, median(values)])) as Record<
    Name,
    number
  >;
}

/** Runs a script in a new process, with `gc()` exposed, and returns the JSON on its last line. */
export async function inNewProcess<Result>(script: string, ...args: string[]): Promise<Result> {
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', script, ...args]);
  return JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '') as Result;
}
