// Prints the CPU nanoseconds per call of one contender in one scenario.
import { cpuMs } from './cpu-time';
import { BATCH, scenarios } from './scenarios';

const WARM_UP_MS = 150;
const MEASURED_MS = 150;

async function nanosecondsPerCall(batch: () => Promise<unknown>, forMs: number): Promise<number> {
  const start = cpuMs();
  let calls = 0;
  do {
    await batch();
    calls += BATCH;
  } while (cpuMs() - start < forMs);
  return ((cpuMs() - start) * 1e6) / calls;
}

async function main(scenarioName = '', contenderName = ''): Promise<void> {
  const scenario = scenarios[scenarioName];
  const build = scenario?.contenders[contenderName];
  if (!build) throw new Error(`There is no "${contenderName}" in "${scenarioName}".`);
  const batch = await scenario.prepare(build());
  await nanosecondsPerCall(batch, WARM_UP_MS);
  console.log(await nanosecondsPerCall(batch, MEASURED_MS));
}

void main(...process.argv.slice(2));
