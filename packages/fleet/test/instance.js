// One instance of an app: it calls the API at API_URL through a shared breaker, many times a second.
const { setTimeout: sleep } = require('node:timers/promises');

const { tableCircuitStore } = require('../../../dist/fleet.entry.js');
const { circuitBreaker } = require('../../../dist/policies.js');

const { API_URL, TABLES, TABLE_NAME } = process.env;
const breaker = circuitBreaker({
  name: 'payments',
  openMs: 500,
  probeTimeoutMs: 3_000,
  store: tableCircuitStore({
    connection: TABLES,
    tableName: TABLE_NAME,
    refreshMs: 100,
    timeoutMs: 20_000,
  }),
});
process.on('disconnect', () => process.exit());

async function main() {
  for (;;) {
    const result = await breaker
      .execute(() => fetch(`${API_URL}/${process.pid}`))
      .then(
        () => 'ok',
        (error) => error.name,
      );
    if (process.connected) process.send({ result, state: breaker.state });
    await sleep(20);
  }
}

void main();
