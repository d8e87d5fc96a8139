import { text } from 'node:stream/consumers';

import { TableClient, TableServiceClient } from '@azure/data-tables';
import { QueueServiceClient } from '@azure/storage-queue';
import { answerError, answerRows, startAzurite, startTableProxy } from '@holdfast/test-support';

import { readContent } from '../../testing/src/broker/amqp/content';
import { Queue } from '../../testing/src/broker/store/queue';
import { rhea } from '@holdfast/service-bus';
import { expectNothingIn, misbehave, outcomes, scratchBroker } from './rig';

const CHECKS = ['transactions', 'etags', 'rows', 'trailer', 'hiding', 'round-trip'];
const overHttp = { allowInsecureConnection: true };

let azurite, tables, queues, storage;
beforeAll(async () => {
  azurite = await startAzurite();
  const endpointIn = (text, service) => new RegExp(`${service}Endpoint=([^;]+)`).exec(text)[1];
  const queueEndpoint = endpointIn(azurite.connectionString, 'Queue');
  tables = await startTableProxy(azurite.connectionString);
  // The proxy passes on any request, so a second one can stand before the queues.
  queues = await startTableProxy(`TableEndpoint=${queueEndpoint}`);
  storage = tables.connectionString.replace(
    queueEndpoint,
    endpointIn(queues.connectionString, 'Table'),
  );
});
afterAll(() => Promise.all([tables.close(), queues.close(), azurite.close()]));

afterEach(async () => {
  tables.comeBack();
  queues.comeBack();
  const left = [];
  const { connectionString } = azurite;
  for await (const { name } of TableServiceClient.fromConnectionString(
    connectionString,
    overHttp,
  ).listTables())
    left.push(name);
  for await (const { name } of QueueServiceClient.fromConnectionString(
    connectionString,
  ).listQueues())
    left.push(name);
  expect(left).toEqual([]);
});

async function run(only, more = {}) {
  const { broker, run } = await scratchBroker();
  const verification = await run({ storage, only, ...more });
  expect(verification.leftBehind).toEqual([]);
  return { broker, verification };
}

test("every check passes on Azurite, within Azure's limits, and nothing stays", async () => {
  const { broker, verification } = await run(CHECKS);

  expect(outcomes(verification)).toEqual(
    Object.fromEntries(['alone', ...CHECKS].map((check) => [check, 'passed'])),
  );
  expect(tables.violations).toEqual([]);
  expectNothingIn(broker, 'scratch');
});

/** Lets Azurite answer, and changes the text of its answer. */
const rewriting = (applies, change) => async (request, response) => {
  if (!applies(request)) return false;
  const answer = await request.pass();
  const { 'content-length': _length, 'transfer-encoding': _encoding, ...headers } = answer.headers;
  response.writeHead(answer.statusCode, headers).end(change(await text(answer)));
  return true;
};

/** Lets Azurite answer, and reports success where it refuses with this status. */
const hiding = (status, method) => async (request, response) => {
  if (request.method !== method || request.isBatch) return false;
  const answer = await request.pass();
  if (answer.statusCode === status) response.writeHead(204, { etag: 'W/"made-up"' }).end();
  else answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  return true;
};

const isGet = ({ method }) => method === 'GET';
const isConflict = ({ isBatch, entities }) => isBatch && entities.length === 3;

async function keepFirstRow(request) {
  if (!isConflict(request)) return false;
  const [name] = /holdfastverify\w+/.exec(request.body);
  const table = TableClient.fromConnectionString(azurite.connectionString, name, overHttp);
  await table.createEntity({ partitionKey: 'transactions', rowKey: '100' });
  return false;
}

const reversed = (json) =>
  JSON.stringify({ ...JSON.parse(json), value: JSON.parse(json).value?.reverse() });

test.each([
  [
    'transactions',
    'overwrites on a create',
    'tables',
    (request, response) => isConflict(request) && answerRows(response, [204, 204, 204]),
    /created a row that existed/,
  ],
  ['transactions', 'keeps part of a refused one', 'tables', keepFirstRow, /saw 101/],
  ['etags', 'ignores the ETag of an update', 'tables', hiding(412, 'PUT'), /Two updates/],
  ['etags', 'ignores the ETag of a delete', 'tables', hiding(412, 'DELETE'), /delete with a stale/],
  [
    'etags',
    'ignores an ETag in a transaction',
    'tables',
    (request, response) => /if-match/i.test(request.body) && answerRows(response, [204]),
    /transaction with a stale/,
  ],
  [
    'rows',
    'does not sort',
    'tables',
    rewriting(({ filter }) => filter.includes('rows'), reversed),
    /order of rows/,
  ],
  [
    'rows',
    'cuts a binary column',
    'tables',
    rewriting(isGet, (json) => json.replace(/("bytes":")..../, '$1')),
    /binary column/,
  ],
  [
    'trailer',
    'trims text',
    'queues',
    rewriting(isGet, (xml) => xml.replace(/\s+<\/MessageText>/, '</MessageText>')),
    /white space/,
  ],
  [
    'trailer',
    'turns tabs into spaces',
    'queues',
    rewriting(isGet, (xml) => xml.replaceAll('\t', ' ')),
    /white space/,
  ],
  ['hiding', 'accepts an old receipt', 'queues', hiding(400, 'DELETE'), /receipt from before/],
  [
    'hiding',
    'does not count dequeues',
    'queues',
    rewriting(isGet, (xml) => xml.replace('<DequeueCount>2', '<DequeueCount>1')),
    /saw \[1,1\]/,
  ],
  [
    'round-trip',
    'loses the reason',
    'tables',
    rewriting(isGet, (json) => json.replaceAll('"Verified"', '"Other"')),
    /reason and attempts/,
  ],
])('%s fails on a service that %s', async (check, _how, service, intercept, detail) => {
  ({ tables, queues })[service].intercept = intercept;

  const { broker, verification } = await run([check]);

  expect(verification.checks.at(-1)).toMatchObject({
    result: 'failed',
    detail: expect.stringMatching(detail),
  });
  expectNothingIn(broker, 'scratch');
});

test.each([
  [403, 'rights'],
  [503, 'unavailable'],
])('a table service that answers %i disproves nothing', async (status, reason) => {
  tables.intercept = ({ method }, response) =>
    method === 'POST' && answerError(response, status, 'No');

  expect(outcomes((await run(['etags', 'round-trip'])).verification)).toEqual({
    alone: 'passed',
    etags: reason,
    'round-trip': reason,
  });
});

test('an Azurite that is older than the SDK disproves nothing', async () => {
  queues.intercept = (_request, response) => {
    const message = 'The API version 2026-04-06 is not supported by Azurite.';
    response.writeHead(400, { 'content-type': 'application/xml' });
    response.end(`<Error><Code>InvalidHeaderValue</Code><Message>${message}</Message></Error>`);
    return true;
  };

  expect((await run(['trailer'])).verification.checks.at(-1)).toMatchObject({
    result: 'not-tried',
    reason: 'settings',
    detail: expect.stringContaining('--skipApiVersionCheck'),
  });
});

test('a table is deleted though the answer to its creation was lost', async () => {
  tables.intercept = async (request, response) => {
    if (request.method !== 'POST') return false;
    await text(await request.pass());
    return answerError(response, 500, 'InternalError');
  };

  expect(outcomes((await run(['rows'])).verification)).toEqual({ rows: 'unavailable' });
});

test.each([
  ['is refused', 'in-use'],
  ['gets no answer', 'unavailable'],
])('a queue that someone else creates first stays, when our creation %s', async (how, reason) => {
  const service = QueueServiceClient.fromConnectionString(azurite.connectionString);
  let theirs;
  queues.intercept = async ({ method, url }, response) => {
    if (method !== 'PUT') return false;
    theirs = service.getQueueClient(/holdfast-verify-[\w-]+/.exec(url)[0]);
    await theirs.create();
    return how === 'gets no answer' && answerError(response, 500, 'InternalError');
  };

  expect(outcomes((await run(['hiding'])).verification)).toEqual({ hiding: reason });
  expect((await theirs.deleteIfExists()).succeeded).toBe(true);
});

test('an interruption deletes the table and the queue', async () => {
  const interruption = new AbortController();
  queues.intercept = ({ method }) => void (method === 'POST' && interruption.abort());

  const { verification } = await run(['rows', 'hiding', 'round-trip'], {
    signal: interruption.signal,
  });

  expect(outcomes(verification)).toEqual({
    alone: 'passed',
    rows: 'passed',
    hiding: 'interrupted',
    'round-trip': 'interrupted',
  });
});

test("the drain leaves a dead letter of someone else's that arrives under it", async () => {
  const { broker, run } = await scratchBroker();
  const theirs = readContent(rhea().message.encode({ message_id: 'theirs', body: 'precious' }));
  misbehave(Queue, 'handOut', function (handOut, message, consumer) {
    handOut(message, consumer);
    if (
      this.path !== 'scratch/$DeadLetterQueue' ||
      broker.deadLetters().some(({ messageId }) => messageId === 'theirs')
    )
      return;
    setImmediate(() =>
      this.add({ ...message, content: theirs, sequenceNumber: 1_000, lock: undefined }),
    );
  });

  const verification = await run({ storage, only: ['round-trip'] });

  expect(outcomes(verification)).toEqual({ alone: 'passed', 'round-trip': 'in-use' });
  expect(broker.deadLetters()).toMatchObject([{ messageId: 'theirs' }]);
});
