// The model of AWS's article "Exponential Backoff And Jitter": clients race to update one row with
// optimistic concurrency. The expected figures are those of its simulator, aws-arch-backoff-simulator.
import { constant, exponential } from '@holdfast/backoff';
import { seededRandom } from '@holdfast/test-support';

const CLIENTS = 100;
const TRIALS = 40;

function writesUntilAllSucceed(backoff, random) {
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const hopMs = () => Math.abs(10 + 2 * normal());
  const clients = Array.from({ length: CLIENTS }, () => ({ arrivesAt: hopMs(), retry: 0 }));
  let version = 0;
  let writes = 0;
  while (clients.length > 0) {
    const client = clients.reduce((first, next) =>
      next.arrivesAt < first.arrivesAt ? next : first,
    );
    client.arrivesAt += hopMs() + hopMs();
    if (client.versionRead === undefined) {
      client.versionRead = version;
      continue;
    }
    writes++;
    if (client.versionRead === version) {
      version++;
      clients.splice(clients.indexOf(client), 1);
    } else {
      client.versionRead = undefined;
      client.waitedMs = backoff.delayMs(++client.retry, client.waitedMs, random());
      client.arrivesAt += client.waitedMs;
    }
  }
  return writes;
}

// The simulator's base is 5, which it doubles before the first retry, except when decorrelated.
test.each([
  ['no backoff', 2_423, constant({ delayMs: 0 })],
  ['no jitter', 1_848, exponential({ initialMs: 10, maxMs: 2_000, jitter: 0 })],
  ['equal jitter', 812, exponential({ initialMs: 10, maxMs: 2_000, jitter: 'equal' })],
  ['full jitter', 796, exponential({ initialMs: 10, maxMs: 2_000, jitter: 'full' })],
  ['decorrelated jitter', 999, exponential({ initialMs: 5, maxMs: 2_000, jitter: 'decorrelated' })],
])('100 clients with %s make within 3%% of %d calls', (_, expected, backoff) => {
  const random = seededRandom(2015);
  let total = 0;
  for (let trial = 0; trial < TRIALS; trial++) total += writesUntilAllSucceed(backoff, random);
  expect(Math.abs(total / TRIALS / expected - 1)).toBeLessThan(0.03);
});
