import { request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';

import { startHttpServer } from './http-server';

const KIB = 1_024;

/** Azure's limits on an entity, most of which Azurite does not apply. */
function entityViolations(entity) {
  const names = Object.keys(entity).filter((name) => !name.includes('@'));
  const sizeOf = (name) => {
    const type = entity[`${name}@odata.type`];
    if (type === 'Edm.Binary') return Buffer.byteLength(entity[name], 'base64');
    return typeof entity[name] === 'string' && !type ? entity[name].length * 2 : 8;
  };
  const total = names.reduce((sum, name) => sum + 12 + name.length * 2 + sizeOf(name), 4);
  const isBadTime = (name) =>
    entity[`${name}@odata.type`] === 'Edm.DateTime' &&
    !(/^\d{4}-/.test(entity[name]) && entity[name] >= '1601');
  const isBadCount = (name) => Number.isInteger(entity[name]) && entity[name] >= 2 ** 31;
  const isBadKey = (key = '') => key.length > 512 || /[/\\#?\p{Cc}]/u.test(key);
  return [
    total > KIB * KIB && `an entity of ${total} bytes`,
    names.length > 254 && `${names.length} properties`,
    [entity.PartitionKey, entity.RowKey].some(isBadKey) && 'a bad key',
    ...names.map((name) => !/^[a-z_]\w{0,254}$/i.test(name) && `the name ${name}`),
    ...names.map((name) => sizeOf(name) > 64 * KIB && `${name} is too large`),
    ...names.map((name) => isBadCount(name) && `${name} is beyond an Int32`),
    ...names.map((name) => isBadTime(name) && `the time in ${name}`),
  ].filter(Boolean);
}

function violationsIn({ filter, body, entities }) {
  const comparisons = filter.replace(/'[^']*'/g, '').match(/ (eq|ne|gt|ge|lt|le) /g) ?? [];
  return [
    comparisons.length > 15 && `${comparisons.length} comparisons`,
    Buffer.byteLength(body) > 4 * KIB * KIB && 'a request over 4 MiB',
    entities.length > 100 && `${entities.length} entities in a transaction`,
    ...entities.flatMap(entityViolations),
  ].filter(Boolean);
}

export function answerError(response, status, code) {
  const body = { 'odata.error': { code, message: { lang: 'en-US', value: code } } };
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  return true;
}

/** Accepts a transaction, and answers its rows with these statuses and no body. */
export function answerRows(response, statuses) {
  const parts = statuses.map((status) => `--changesetresponse_1\r\n\r\nHTTP/1.1 ${status} -\r\n`);
  response.writeHead(202, { 'content-type': 'multipart/mixed' });
  response.end(`${parts.join('')}--changesetresponse_1--`);
  return true;
}

/**
 * Stands before Azurite's tables: it records requests and breaches of Azure's limits. `intercept`
 * may answer a request itself and return true, and can call `pass()` to let Azurite see it too.
 */
export async function startTableProxy(connectionString) {
  const upstream = new URL(/TableEndpoint=([^;]+)/.exec(connectionString)[1]);
  const proxy = { requests: [], violations: [], intercept: undefined };

  const server = await startHttpServer(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => undefined);
    if (!bytes) return;
    const { method, url, headers } = incoming;
    const query = new URL(url, upstream).searchParams;
    const body = bytes.toString();
    const request = {
      method,
      url: decodeURIComponent(url),
      query,
      filter: query.get('$filter') ?? '',
      isBatch: url.includes('$batch'),
      body,
      entities: body
        .split('\r\n')
        .filter((line) => line.startsWith('{'))
        .map((line) => JSON.parse(line)),
      pass: () =>
        new Promise((resolve, reject) => {
          const options = { host: upstream.hostname, port: upstream.port, path: url };
          forward({ ...options, method, headers }, resolve)
            .on('error', reject)
            .end(bytes);
        }),
    };
    proxy.requests.push(request);
    proxy.violations.push(...violationsIn(request));
    if (await proxy.intercept?.(request, response)) return;
    const answer = await request.pass();
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });

  return Object.assign(proxy, {
    connectionString: connectionString.replace(upstream.origin, server.url),
    close: server.close,
    goDown() {
      proxy.intercept = (_request, response) => answerError(response, 503, 'ServerBusy');
    },
    comeBack() {
      proxy.intercept = undefined;
    },
  });
}
