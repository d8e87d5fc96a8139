import { load } from './support/load';
import { refusingPort, silentServer, tcpServer } from './support/servers';
import * as expected from './support/verdicts';
import { verdictOn } from './support/verdicts';

const host = '127.0.0.1';
const ignore = () => undefined;

describe('pg', () => {
  const { Client, Pool } = load('pg');

  function frame(type, body) {
    const head = Buffer.from(`${type}....`);
    head.writeInt32BE(body.length + 4, 1);
    return Buffer.concat([head, Buffer.from(body)]);
  }
  const failure = (state) => frame('E', `SERROR\0C${state}\0Mfailed\0Ddetail\0\0`);
  const ready = Buffer.concat([frame('R', '\0\0\0\0'), frame('Z', 'I')]);
  const postgres = (onQuery) =>
    tcpServer((socket, chunk) => {
      if (chunk[0] === 0) socket.write(ready);
      else if (chunk.toString('latin1', 0, 1) === 'Q') onQuery(socket);
      else socket.end();
    });

  const query = (port, options = {}) =>
    verdictOn(async () => {
      const client = new Client({ host, port, user: 'app', ...options }).on('error', ignore);
      await client.connect();
      await client.query('select 1');
    });

  test.each([
    [['08001', '08004', '25006', '26000', '42P05', '53300', '57P03'], expected.NOT_SENT],
    [['40001', '40P01', '55P03'], expected.LOST_RACE],
    [['08006', '08007', '40003', '57014', '57P01', '57P02'], expected.CUT_SHORT],
    [['28P01', '3D000', '3F000', '42501', '42703', '42883', '42P01'], expected.MISCONFIGURED],
    [['22P02', '23505', '42601', 'P0001'], expected.INVALID],
    [['08P01', 'XX000'], expected.UNKNOWN],
  ])('SQLSTATE %j', async (states, verdict) => {
    for (const state of states) {
      const port = await postgres((socket) => socket.write(failure(state)));
      expect({ state, ...(await query(port)) }).toMatchObject({ state, ...verdict });
    }
  });

  test('a refused connection', async () => {
    expect(await query(await refusingPort())).toMatchObject(expected.NOT_SENT);
  });

  test('a connection dropped during a query', async () => {
    expect(await query(await postgres((socket) => socket.end()))).toMatchObject(expected.CUT_SHORT);
  });

  test('a timeout while connecting', async () => {
    const verdict = await query(await silentServer(), { connectionTimeoutMillis: 20 });
    expect(verdict).toMatchObject(expected.NOT_SENT);
  });

  test('a timeout during a query', async () => {
    const verdict = await query(await postgres(ignore), { query_timeout: 20 });
    expect(verdict).toMatchObject(expected.CUT_SHORT);
  });

  test("a pool's timeouts, for a new connection and for a free one", async () => {
    const pool = new Pool({
      host,
      port: await silentServer(),
      max: 1,
      connectionTimeoutMillis: 20,
    });
    const verdicts = await Promise.all([1, 2].map(() => verdictOn(() => pool.query('select 1'))));
    expect(verdicts).toMatchObject([expected.NOT_SENT, expected.NOT_SENT]);
  });
});

describe('mysql2', () => {
  const mysql = load('mysql2/promise');

  function packet(sequence, payload) {
    const head = Buffer.from([0, 0, 0, sequence]);
    head.writeUIntLE(payload.length, 0, 3);
    return Buffer.concat([head, Buffer.from(payload, 'latin1')]);
  }
  const greeting = packet(
    0,
    `\n8.0\0\x01\0\0\0saltsalt\0\0\x82\x21\0\0\0\0${'\0'.repeat(11)}saltsaltsalt\0`,
  );
  const failure = (number, state) =>
    packet(1, `\xff${String.fromCharCode(number & 0xff, number >> 8)}#${state}failed`);

  async function query(onQuery) {
    const isLogin = (chunk) => chunk[3] === 1;
    const port = await tcpServer(
      (socket, chunk) =>
        isLogin(chunk) ? socket.write(packet(2, '\0'.repeat(7))) : onQuery(socket),
      greeting,
    );
    const connection = await mysql.createConnection({ host, port, user: 'app' });
    const verdict = await verdictOn(() => connection.query('select 1'));
    connection.destroy();
    return verdict;
  }

  test.each([
    [1062, '23000', expected.INVALID],
    [1406, '22001', expected.INVALID],
    [3819, 'HY000', expected.INVALID],
    [1064, '42000', expected.REJECTED],
    [1213, '40001', expected.LOST_RACE],
    [1205, 'HY000', expected.LOST_RACE],
    [1290, 'HY000', expected.NOT_SENT],
    [1226, '42000', expected.THROTTLED],
    [1142, '42000', expected.MISCONFIGURED],
    [1146, '42S02', expected.MISCONFIGURED],
    [1105, 'HY000', expected.UNKNOWN],
  ])('error %d, SQLSTATE %s', async (number, state, verdict) => {
    const found = await query((socket) => socket.write(failure(number, state)));
    expect(found).toEqual({ ...verdict, reason: expect.any(String) });
  });
});

describe('mssql', () => {
  const { ConnectionPool } = load('mssql');
  const [SQL_BATCH, LOGIN, PRELOGIN] = [0x01, 0x10, 0x12];

  function packet(...tokens) {
    const bytes = Buffer.concat([Buffer.from([4, 1, 0, 0, 0, 0, 1, 0]), ...tokens]);
    bytes.writeUInt16BE(bytes.length, 2);
    return bytes;
  }
  function failure(number, message = 'failed') {
    const token = Buffer.alloc(17 + 2 * message.length);
    token.writeUInt8(0xaa, 0);
    token.writeUInt16LE(token.length - 3, 1);
    token.writeUInt32LE(number, 3);
    token.writeUInt16LE(message.length, 9);
    token.write(message, 11, 'utf16le');
    return token;
  }
  const done = Buffer.from('fd' + '00'.repeat(12), 'hex');
  const noEncryption = Buffer.from(
    '00000b0006' + '0100110001' + 'ff' + '100000000000' + '02',
    'hex',
  );
  const loggedIn = Buffer.from('ad0a00' + '01' + '74000004' + '00' + '10000000', 'hex');

  const sqlServer = ({ login = loggedIn, onQuery = ignore }) =>
    tcpServer((socket, chunk) => {
      if (chunk[0] === PRELOGIN) socket.write(packet(noEncryption));
      else if (chunk[0] === LOGIN) socket.write(packet(login, done));
      else if (chunk[0] === SQL_BATCH && chunk.includes('orders', 0, 'utf16le')) onQuery(socket);
      else socket.write(packet(done));
    });

  async function query(port, settings = {}) {
    const options = { encrypt: false, maxRetriesOnTransientErrors: 1, connectionRetryInterval: 1 };
    const pool = new ConnectionPool({
      server: host,
      port,
      user: 'app',
      password: 'x',
      options,
      ...settings,
    });
    pool.on('error', ignore);
    const verdict = await verdictOn(async () =>
      (await pool.connect()).batch('select * from orders'),
    );
    await pool.close();
    return verdict;
  }

  test.each([
    [[1205, 1222, 3960], expected.LOST_RACE],
    [[4060, 4221, 40613], expected.NOT_SENT],
    [[40197], expected.CUT_SHORT],
    [[10928, 10929, 40501, 49918, 49919, 49920], expected.THROTTLED],
    [[207, 208, 229, 230, 1105, 2812, 9002, 18456, 40544, 40615], expected.MISCONFIGURED],
    [[245, 515, 547, 2601, 2627, 2628, 8114, 8115, 8152], expected.INVALID],
    [[50000], expected.UNKNOWN],
  ])('errors %j', async (numbers, verdict) => {
    for (const number of numbers) {
      const port = await sqlServer({
        onQuery: (socket) => socket.write(packet(failure(number), done)),
      });
      expect(await query(port)).toEqual({ ...verdict, reason: `SQL Server ${number}` });
    }
  });

  test.each([
    [18456, "Login failed for user 'app'.", expected.MISCONFIGURED],
    [40613, "Database 'shop' on server 'sql' is not currently available.", expected.NOT_SENT],
    [40501, 'The service is currently busy.', expected.THROTTLED],
  ])('error %d at login', async (number, message, verdict) => {
    expect(await query(await sqlServer({ login: failure(number, message) }))).toMatchObject(
      verdict,
    );
  });

  test('a refused connection', async () => {
    expect(await query(await refusingPort())).toMatchObject(expected.NOT_SENT);
  });

  test('a timeout while connecting', async () => {
    const verdict = await query(await silentServer(), { connectionTimeout: 20 });
    expect(verdict).toMatchObject(expected.NOT_SENT);
  });

  test('a timeout during a query', async () => {
    const acknowledged = Buffer.from('fd2000' + '00'.repeat(10), 'hex');
    const onQuery = (socket) => socket.once('data', () => socket.write(packet(acknowledged)));
    const verdict = await query(await sqlServer({ onQuery }), { requestTimeout: 500 });
    expect(verdict).toEqual({ ...expected.CUT_SHORT, reason: 'ETIMEOUT' });
  });

  test('a connection dropped during a query', async () => {
    const port = await sqlServer({ onQuery: (socket) => socket.end() });
    expect(await query(port)).toMatchObject(expected.CUT_SHORT);
  });
});

describe('ioredis', () => {
  const Redis = load('ioredis');
  const quiet = { protocol: 2, enableReadyCheck: false, disableClientInfo: true };

  async function increment(port, options = {}) {
    const redis = new Redis({ host, port, ...quiet, maxRetriesPerRequest: 0, ...options });
    redis.on('error', ignore);
    const verdict = await verdictOn(() => redis.incr('orders'));
    redis.disconnect();
    return verdict;
  }

  test.each([
    ['LOADING Redis is loading the dataset in memory', expected.NOT_SENT],
    ['READONLY You cannot write against a replica', expected.NOT_SENT],
    ['CLUSTERDOWN The cluster is down', expected.NOT_SENT],
    ['OOM command not allowed', expected.THROTTLED],
    ['NOAUTH Authentication required', expected.MISCONFIGURED],
    ['WRONGTYPE Operation against a key', expected.INVALID],
    ['BUSYGROUP Consumer Group name already exists', expected.UNKNOWN],
  ])('-%s', async (reply, verdict) => {
    const port = await tcpServer((socket) => socket.write(`-${reply}\r\n`));
    expect(await increment(port)).toMatchObject(verdict);
  });

  test.each([
    ['MaxRetriesPerRequestError', {}],
    ['Connection is closed.', { retryStrategy: null }],
  ])('%s can follow a command that the server received', async (reason, options) => {
    const port = await tcpServer((socket) => socket.end());
    expect(await increment(port, options)).toEqual({ ...expected.CUT_SHORT, reason });
  });

  test('a timeout', async () => {
    const verdict = await increment(await silentServer(), { commandTimeout: 20 });
    expect(verdict).toMatchObject(expected.CUT_SHORT);
  });

  test('no connection and no offline queue', async () => {
    const verdict = await increment(await refusingPort(), { enableOfflineQueue: false });
    expect(verdict).toMatchObject(expected.NOT_SENT);
  });
});

describe('mongodb', () => {
  const { BSON, MongoClient } = load('mongodb');
  const [OP_REPLY, OP_QUERY, OP_MSG] = [1, 2004, 2013];
  const hello = { ok: 1, ismaster: true, minWireVersion: 0, maxWireVersion: 21 };

  function reply(request, document) {
    const isLegacy = request.readInt32LE(12) === OP_QUERY;
    const bytes = Buffer.concat([Buffer.alloc(isLegacy ? 36 : 21), BSON.serialize(document)]);
    bytes.writeInt32LE(bytes.length, 0);
    bytes.writeInt32LE(request.readInt32LE(4), 8);
    bytes.writeInt32LE(isLegacy ? OP_REPLY : OP_MSG, 12);
    if (isLegacy) bytes.writeInt32LE(1, 32);
    return bytes;
  }
  const mongo = (onInsert) =>
    tcpServer((socket, chunk) =>
      chunk.includes('insert') ? onInsert(socket, chunk) : socket.write(reply(chunk, hello)),
    );

  async function insert(port, options = {}) {
    const client = new MongoClient(`mongodb://${host}:${port}`, { retryWrites: false, ...options });
    const verdict = await verdictOn(() => client.db('shop').collection('orders').insertOne({}));
    await client.close();
    return verdict;
  }

  const withCodes = (codes, verdict) => codes.map((code) => [{ code }, verdict]);

  test.each([
    ...withCodes([121, 10334, 11000], expected.INVALID),
    ...withCodes([13, 18, 8000], expected.MISCONFIGURED),
    ...withCodes([112, 134, 10107, 13435, 13436], expected.NOT_SENT),
    ...withCodes([6, 7, 50, 64, 89, 91, 189, 262, 9001, 11600, 11602], expected.CUT_SHORT),
    [{ code: 112, errorLabels: ['TransientTransactionError'] }, expected.LOST_RACE],
    [{ code: 16500 }, expected.THROTTLED],
    [{ code: 8 }, expected.UNKNOWN],
    [{ code: 251, errorLabels: ['TransientTransactionError'] }, expected.NOT_SENT],
    [{ code: 8, errorLabels: ['UnknownTransactionCommitResult'] }, expected.CUT_SHORT],
    [
      { code: 462, errorLabels: ['SystemOverloadedError'], baseBackoffMS: 250 },
      { ...expected.THROTTLED, retryAfterMs: 250 },
    ],
  ])('%j', async (fields, verdict) => {
    const port = await mongo((socket, request) =>
      socket.write(reply(request, { ok: 0, errmsg: 'failed', ...fields })),
    );
    expect(await insert(port)).toMatchObject(verdict);
  });

  test('no server', async () => {
    const verdict = await insert(await refusingPort(), { serverSelectionTimeoutMS: 50 });
    expect(verdict).toMatchObject(expected.NOT_SENT);
  });

  test('a connection dropped during a write', async () => {
    expect(await insert(await mongo((socket) => socket.end()))).toMatchObject(expected.CUT_SHORT);
  });
});

// A client needs code generation, so these are Prisma's own error classes, built directly.
describe('Prisma', () => {
  const prisma = load('@prisma/client-runtime-utils');
  const thrown = (error) => verdictOn(() => Promise.reject(error));

  test.each([
    [['P1002', 'P2024', 'P2034', 'P2037', 'ECONNREFUSED'], expected.NOT_SENT],
    [['P1008', 'P1017', 'P2028'], expected.CUT_SHORT],
    [['P1000', 'P1003', 'P1010', 'P1011', 'P2021', 'P2022'], expected.MISCONFIGURED],
    [['P2002', 'P2003', 'P2011', 'P2020', 'P2023', 'P2025'], expected.INVALID],
    [['P2010'], expected.UNKNOWN],
  ])('%j', async (codes, verdict) => {
    for (const code of codes) {
      const error = new prisma.PrismaClientKnownRequestError('failed', {
        code,
        clientVersion: '7',
      });
      expect({ code, ...(await thrown(error)) }).toMatchObject({ code, ...verdict });
    }
  });

  test.each([
    [new prisma.PrismaClientInitializationError('failed', '7', 'P1001'), expected.NOT_SENT],
    [new prisma.PrismaClientInitializationError('failed', '7'), expected.MISCONFIGURED],
    [new prisma.PrismaClientValidationError('failed', { clientVersion: '7' }), expected.INVALID],
  ])('%s', async (error, verdict) => {
    expect(await thrown(error)).toMatchObject(verdict);
  });
});
