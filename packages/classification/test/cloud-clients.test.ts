import { promisify } from 'node:util';
import { classify } from '@holdfast/classification';
import { startAzurite, startHttpServer } from '@holdfast/test-support';
import { load } from './support/load';
import { refusingPort, relayTo } from './support/servers';
import * as expected from './support/verdicts';
import { failureOf, verdictOn } from './support/verdicts';

let server;
let answer;
beforeAll(async () => {
  server = await startHttpServer((request, response) => {
    const { status, headers, body } = answer;
    request.resume();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(body));
  });
});
afterAll(() => server.close());

describe('Azure Storage', () => {
  const { TableClient } = load('@azure/data-tables');
  const { QueueClient } = load('@azure/storage-queue');
  const options = { allowInsecureConnection: true, retryOptions: { maxRetries: 0 } };
  const entity = { partitionKey: 'p', rowKey: 'r' };

  let azurite;
  beforeAll(async () => {
    azurite = await startAzurite();
  }, 120_000);
  afterAll(() => azurite.close());

  const table = (name, connection = azurite.connectionString) =>
    TableClient.fromConnectionString(connection, name, options);

  test("a missing table or queue is not the message's fault", async () => {
    const queue = new QueueClient(azurite.connectionString, 'missing');
    expect(await verdictOn(() => table('missing').createEntity(entity))).toEqual({
      ...expected.MISCONFIGURED,
      reason: 'TableNotFound',
    });
    expect(await verdictOn(() => queue.sendMessage('a'))).toEqual({
      ...expected.MISCONFIGURED,
      reason: 'QueueNotFound',
    });
  });

  test('a batch for a missing table', async () => {
    const verdict = await verdictOn(() => table('missing').submitTransaction([['create', entity]]));
    expect(verdict).toMatchObject(expected.MISCONFIGURED);
  });

  test("a missing or duplicate entity is the request's fault", async () => {
    const orders = table('orders');
    await orders.createTable();
    expect(await verdictOn(() => orders.getEntity('p', 'r'))).toMatchObject(expected.INVALID);
    await orders.createEntity(entity);
    expect(await verdictOn(() => orders.createEntity(entity))).toMatchObject(expected.INVALID);
  });

  test('a stale ETag is a lost race', async () => {
    const stock = table('stock');
    await stock.createTable();
    const { etag } = await stock.createEntity(entity);
    await stock.updateEntity({ ...entity, count: 1 });
    const verdict = await verdictOn(() => stock.updateEntity(entity, 'Replace', { etag }));
    expect(verdict).toMatchObject(expected.LOST_RACE);
  });

  test('a wrong key', async () => {
    const connection = azurite.connectionString.replace(/AccountKey=[^;]+/, 'AccountKey=AAAA');
    const verdict = await verdictOn(() => table('orders', connection).createEntity(entity));
    expect(verdict).toMatchObject(expected.MISCONFIGURED);
  });

  test.each([
    [503, 'ServerBusy', expected.THROTTLED],
    [500, 'OperationTimedOut', expected.CUT_SHORT],
    [409, 'TableBeingDeleted', expected.NOT_SENT],
  ])('%d %s', async (status, code, verdict) => {
    const body = { 'odata.error': { code, message: { value: 'failed' } } };
    answer = { status, body, headers: { 'x-ms-retry-after-ms': '250' } };
    const client = new TableClient(`${server.url}/account`, 'orders', options);
    const found = await verdictOn(() => client.createEntity(entity));
    expect(found).toMatchObject({ ...verdict, retryAfterMs: 250 });
  });
});

// Built directly: a real one would need a token request.
test("a credential's failure is not permanent, whatever its status", () => {
  const identity = load('@azure/identity');
  const unavailable = new identity.CredentialUnavailableError('no identity');
  const errors = [
    unavailable,
    new identity.AuthenticationError(400, '{"error":"invalid_client"}'),
    new identity.AggregateAuthenticationError([unavailable], 'all failed'),
  ];
  expect(errors.map(classify)).toMatchObject(errors.map(() => expected.MISCONFIGURED));
});

describe('Cosmos DB', () => {
  const { CosmosClient } = load('@azure/cosmos');

  test.each([
    [429, 3200, { ...expected.THROTTLED, retryAfterMs: 12 }],
    [449, 0, expected.LOST_RACE],
    [410, 1002, expected.NOT_SENT],
    [404, 1002, expected.NOT_SENT],
    [503, 0, expected.CUT_SHORT],
    [408, 0, expected.CUT_SHORT],
    [401, 0, expected.MISCONFIGURED],
    [404, 1003, expected.MISCONFIGURED],
    [404, 0, expected.INVALID],
    [409, 0, { ...expected.INVALID, reason: 'Cosmos 409/0' }],
    [412, 0, expected.LOST_RACE],
  ])('%d/%d', async (status, substatus, verdict) => {
    const wait = status === 429 && { 'x-ms-retry-after-ms': 12 };
    answer = { status, headers: { 'x-ms-substatus': substatus, ...wait }, body: { message: 'no' } };
    const client = new CosmosClient({
      endpoint: server.url,
      key: 'AAAA',
      connectionPolicy: {
        enableEndpointDiscovery: false,
        retryOptions: { maxRetryAttemptCount: 0 },
      },
    });
    expect(await verdictOn(() => client.databases.create({ id: 'shop' }))).toMatchObject(verdict);
    client.dispose();
  });
});

describe('AWS', () => {
  const { DynamoDBClient, ListTablesCommand, TransactWriteItemsCommand } = load(
    '@aws-sdk/client-dynamodb',
  );

  async function send(endpoint, command = new ListTablesCommand({})) {
    const client = new DynamoDBClient({
      endpoint,
      region: 'local',
      defaultsMode: 'standard',
      credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
      maxAttempts: 1,
    });
    const verdict = await verdictOn(() => client.send(command));
    client.destroy();
    return verdict;
  }

  const with400 = (names, verdict) => names.split(/\s+/).map((name) => [400, name, verdict]);

  test.each([
    ...with400(
      `BandwidthLimitExceeded EC2ThrottledException LimitExceededException PriorRequestNotComplete
      ProvisionedThroughputExceededException RequestLimitExceeded RequestThrottled Throttling
      RequestThrottledException ThrottledException ThrottlingException TooManyRequestsException`,
      expected.THROTTLED,
    ),
    ...with400(
      `AccessDenied AccessDeniedException ExpiredToken ExpiredTokenException IncompleteSignature
      IncompleteSignatureException InvalidSignatureException InvalidToken NoSuchBucket NotAuthorized
      MissingAuthenticationTokenException QueueDoesNotExist RequestExpired RequestInTheFuture
      ResourceNotFoundException UnrecognizedClientException`,
      expected.MISCONFIGURED,
    ),
    ...with400(
      'RequestTimeout RequestTimeoutException TransactionInProgressException',
      expected.CUT_SHORT,
    ),
    [400, 'TransactionConflictException', expected.LOST_RACE],
    [503, 'SlowDown', expected.THROTTLED],
    [400, 'ConditionalCheckFailedException', expected.INVALID],
    [500, 'InternalServerError', expected.CUT_SHORT],
  ])('%d %s', async (status, name, verdict) => {
    answer = { status, headers: { 'x-amz-retry-after': '40' }, body: { __type: name } };
    expect(await send(server.url)).toMatchObject({ ...verdict, retryAfterMs: 40 });
  });

  test.each([
    ['TransactionConflict', expected.LOST_RACE],
    ['ThrottlingError', expected.THROTTLED],
    ['ConditionalCheckFailed', expected.INVALID],
  ])('a transaction cancelled for %s', async (reason, verdict) => {
    const CancellationReasons = [{ Code: 'None' }, { Code: reason }];
    answer = { status: 400, body: { __type: 'TransactionCanceledException', CancellationReasons } };
    const command = new TransactWriteItemsCommand({ TransactItems: [] });
    expect(await send(server.url, command)).toEqual({ ...verdict, reason });
  });

  // Built directly: a real one would need the default credential chain.
  test('no credentials', () => {
    expect(classify({ name: 'CredentialsProviderError' })).toMatchObject(expected.MISCONFIGURED);
  });

  test('an error of any name that the service marks as throttling', () => {
    const error = {
      name: 'Busy',
      $retryable: { throttling: true },
      $metadata: { httpStatusCode: 400 },
    };
    expect(classify(error)).toMatchObject(expected.THROTTLED);
  });

  test('a refused connection', async () => {
    const verdict = await send(`http://127.0.0.1:${await refusingPort()}`);
    expect(verdict).toMatchObject(expected.NOT_SENT);
  });
});

describe('gRPC', () => {
  const grpc = load('@grpc/grpc-js');
  const same = (bytes) => bytes;
  const grpcServer = new grpc.Server();
  let port;
  let handle;

  beforeAll(async () => {
    grpcServer.register('/shop/charge', (call, respond) => handle(respond), same, same, 'unary');
    port = await new Promise((resolve) =>
      grpcServer.bindAsync('127.0.0.1:0', grpc.ServerCredentials.createInsecure(), (_, bound) =>
        resolve(bound),
      ),
    );
  });
  afterAll(() => grpcServer.forceShutdown());

  async function charge(to, options = {}) {
    const client = new grpc.Client(`ipv4:127.0.0.1:${to}`, grpc.credentials.createInsecure(), {
      'grpc.enable_http_proxy': 0,
      'grpc.max_receive_message_length': 10,
    });
    const call = promisify(client.makeUnaryRequest.bind(client));
    const error = await failureOf(() => call('/shop/charge', same, same, Buffer.alloc(1), options));
    client.close();
    return classify(error);
  }

  test.each([
    ['CANCELLED', expected.CANCELLED],
    ['UNKNOWN', expected.UNKNOWN],
    ['INVALID_ARGUMENT', expected.REJECTED],
    ['NOT_FOUND', expected.REJECTED],
    ['PERMISSION_DENIED', expected.MISCONFIGURED],
    ['ABORTED', expected.LOST_RACE],
    ['UNIMPLEMENTED', expected.MISCONFIGURED],
    ['INTERNAL', expected.CUT_SHORT],
    ['UNAVAILABLE', expected.CUT_SHORT],
    ['UNAUTHENTICATED', expected.MISCONFIGURED],
  ])('%s', async (name, verdict) => {
    handle = (respond) => respond({ code: grpc.status[name] });
    expect(await charge(port)).toEqual({ ...verdict, reason: `gRPC ${name}` });
  });

  test('exhaustion with a push-back', async () => {
    const metadata = new grpc.Metadata();
    metadata.set('grpc-retry-pushback-ms', '1500');
    handle = (respond) => respond({ code: grpc.status.RESOURCE_EXHAUSTED, metadata });
    expect(await charge(port)).toMatchObject({ ...expected.THROTTLED, retryAfterMs: 1_500 });
  });

  test('an answer too large to receive comes from a call that ran', async () => {
    handle = (respond) => respond(null, Buffer.alloc(11));
    expect(await charge(port)).toMatchObject(expected.MISMATCHED);
  });

  test('a deadline', async () => {
    handle = () => undefined;
    expect(await charge(port, { deadline: Date.now() + 20 })).toMatchObject(expected.CUT_SHORT);
  });

  test('a refused connection', async () => {
    expect(await charge(await refusingPort())).toMatchObject(expected.NOT_SENT);
  });

  test('a connection dropped in mid-call', async () => {
    const relay = await relayTo(port);
    handle = () => relay.cut();
    expect(await charge(relay.port)).toMatchObject(expected.CUT_SHORT);
  });
});
