import { TableClient } from '@azure/data-tables';
import axios from 'axios';

const headers = { 'x-partner': 's3cr3t' };

function getEntity(url) {
  const options = { allowInsecureConnection: true, retryOptions: { maxRetries: 0 } };
  const table = new TableClient(`${url}/account?sig=s3cr3t`, 'orders', options);
  return table.getEntity('a', 'b', { requestOptions: { customHeaders: headers } });
}

function holdingTheHeader(error) {
  expect((error.config ?? error.request).headers.get('x-partner')).toBe('s3cr3t');
  return error;
}

/** Each calls a failing server with a secret header, and resolves to the client's error. */
export const FAILING_CALLS = [
  ['axios', (url) => axios.get(url, { headers, proxy: false }).catch(holdingTheHeader)],
  ['Azure', (url) => getEntity(url).catch(holdingTheHeader)],
];

/** Writes four lines. */
export function logEveryWayAndThrow(log, err) {
  log.error(err);
  log.error({ err }, 'No charge');
  log.error({ ...err }, 'No charge');
  log.child({ failure: { err } }).warn({ response: err.response, request: err.request });
  throw err;
}
