// Prints what one contender's pipeline costs per call, with many calls pending at once.
import { signallingPipelines, type Guard } from './contenders';
import { cpuMs } from './cpu-time';

/** Per call. */
export interface InFlightCost {
  bytes: number;
  nanoseconds: number;
}

function liveBytes(): number {
  gc?.();
  return process.memoryUsage().heapUsed;
}

async function measure(guard: Guard, signals: (AbortSignal | undefined)[]): Promise<InFlightCost> {
  let finish = (): void => {};
  const pending = new Promise<void>((resolve) => (finish = resolve));
  const bytesBefore = liveBytes();

  const starting = cpuMs();
  const calls = signals.map((signal) => guard(() => pending, signal));
  const startingMs = cpuMs() - starting;
  const bytes = liveBytes() - bytesBefore;

  const finishing = cpuMs();
  finish();
  await Promise.all(calls);
  const totalMs = startingMs + cpuMs() - finishing;
  return { bytes: bytes / signals.length, nanoseconds: (totalMs * 1e6) / signals.length };
}

async function main(name = '', count = ''): Promise<void> {
  const guard = signallingPipelines[name]?.();
  if (!guard) throw new Error(`There is no contender "${name}".`);
  // Without a signal for each call, cockatiel takes quadratic time: minutes, at 100,000.
  // The signals are made beforehand, so it is not charged for them.
  const signalsFor = (length: number): (AbortSignal | undefined)[] =>
    Array.from({ length }, () => (name === 'holdfast' ? undefined : new AbortController().signal));
  await measure(guard, signalsFor(10_000));
  console.log(JSON.stringify(await measure(guard, signalsFor(Number(count)))));
}

void main(...process.argv.slice(2));
