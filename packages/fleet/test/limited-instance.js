// One instance of an app: it calls as fast as a shared limit lets it, and reports when each call starts.
const { tableLimitStore } = require('../../../dist/fleet.entry.js');
const { rateLimit } = require('../../../dist/policies.js');

const { TABLES, CALLS } = process.env;
const store = tableLimitStore({ connection: TABLES, tableName: 'processes', timeoutMs: 20_000 });
const limiter = rateLimit({ name: 'vendor', limit: 30, perMs: 1_000, maxWaitMs: Infinity, store });

// This clock is the machine's, so the processes' times can be compared.
const report = () => console.log(Number(process.hrtime.bigint() / 1_000n) / 1_000);

let left = Number(CALLS);
async function keepCalling() {
  while (left-- > 0) await limiter.execute(report);
}

for (let caller = 0; caller < 16; caller++) void keepCalling();
