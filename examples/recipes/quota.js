import { compose, ensureOk, rateLimit, retry, timeout } from 'holdfast';
import { tableLimitStore } from 'holdfast/fleet';
import { startWorker } from 'holdfast/service-bus';

const store = tableLimitStore({ connection: 'Storage' });

const crm = compose(
  retry(),
  rateLimit({ name: 'crm', limit: 100, perMs: 60_000, store }),
  timeout({ ms: 5_000 }),
);

function save(customer, signal) {
  return fetch(`${process.env.CRM_URL}/customers/${encodeURIComponent(customer.id)}`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(customer),
    signal,
  }).then(ensureOk);
}

export const worker = await startWorker({
  connection: 'ServiceBus',
  queueName: 'customers',
  async handler(customer, { signal }) {
    await crm.execute((call) => save(customer, call.signal), signal);
  },
});
