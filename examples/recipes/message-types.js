import { circuitBreaker, compose, ensureOk, PermanentError, timeout } from 'holdfast';
import { serviceBusQueue } from 'holdfast/functions';

// Each dependency gets its own circuit breaker.
function client(name, baseUrl) {
  const policy = compose(circuitBreaker({ name }), timeout({ ms: 5_000 }));
  return (path, body, context) => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': context.idempotencyKey },
      body: JSON.stringify(body),
    };
    return policy.execute(
      ({ signal }) => fetch(baseUrl + path, { ...request, signal }).then(ensureOk),
      context.signal,
    );
  };
}

const warehouse = client('warehouse', process.env.WAREHOUSE_URL);
const mail = client('mail', process.env.MAIL_URL);

const handlers = new Map([
  ['OrderPlaced', (order, context) => warehouse('/reservations', order, context)],
  ['OrderShipped', (shipment, context) => mail('/shipping-notices', shipment, context)],
]);

serviceBusQueue('handleEvent', {
  connection: 'ServiceBus',
  queueName: 'events',
  async handler(body, context) {
    const type = context.message.subject;
    context.log = context.log.child({ type });

    const handle = handlers.get(type);
    if (!handle) throw new PermanentError(`No handler for ${type}.`, { reason: 'UnknownType' });
    await handle(body, context);
  },
});
