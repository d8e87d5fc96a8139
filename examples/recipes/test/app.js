import { startLocalBroker, startTestHost, startVirtualTime } from 'holdfast/testing';

/** Runs a Function App in virtual time until the test ends. `api` answers its calls to `fetch`. */
export async function startApp(t, { load, queue, settings, api }) {
  t.mock.method(globalThis, 'fetch', async (url, request) => api(url, JSON.parse(request.body)));
  const time = startVirtualTime();
  const broker = await startLocalBroker({ queues: { [queue]: {} } });
  const host = await startTestHost({
    load,
    settings: { ServiceBus: broker.connectionString, ...settings },
  });
  t.after(() => host.stop().then(broker.close).finally(time.stop));
  return { time, broker, host };
}

export const status = (code, headers) => new Response(null, { status: code, headers });
