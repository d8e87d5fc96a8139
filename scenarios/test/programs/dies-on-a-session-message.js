const { appendFileSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const { constant } = require('../../../dist/policies');

const [path, connection, runsFile] = process.argv.slice(2);

const app = {
  queueName: 'orders',
  sessions: true,
  retry: { backoff: constant({ delayMs: 1 }) },
  async handler(name) {
    // Long enough for the other sessions' messages to be running too.
    await sleep(name === 'fatal' ? 20 : 60);
    appendFileSync(runsFile, `${name}\n`);
    if (name === 'fatal') process.kill(process.pid, 'SIGKILL');
  },
};

if (path === 'worker') {
  require('../../../dist/service-bus.entry').startWorker({ ...app, connection });
} else {
  require('../../../dist/testing.entry').startTestHost({
    settings: { Bus: connection },
    load: () =>
      require('../../../dist/functions.entry').serviceBusQueue('process', {
        ...app,
        connection: 'Bus',
        cardinality: path === 'batch trigger' ? 'many' : 'one',
      }),
  });
}
