const { setTimeout: sleep } = require('node:timers/promises');

const { constant } = require('../../../../dist/policies');
const { startWorker } = require('../../../../dist/service-bus.entry');

startWorker({
  connection: process.argv[2],
  queueName: 'orders',
  sessions: process.argv[3] === 'true',
  retry: { maxAttempts: 1, backoff: constant({ delayMs: 1 }) },
  async handler(body) {
    await sleep(5);
    if (body === 'fatal') process.kill(process.pid, 'SIGKILL');
  },
});
