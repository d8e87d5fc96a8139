import type { CircuitBreaker } from 'holdfast';
import type { Handler } from 'holdfast/service-bus';

import type { Api } from './api';
import type { Order } from './ledger';
import type { Product } from './product';
import type { HandlerStyle, PolicyName } from './scenario';

/** One instance of the app. */
export interface Instance {
  handler: Handler<Order>;
  breaker: CircuitBreaker;
}

/** The handler that a user would write, with policies of its own. */
export function createInstance(
  product: Product,
  api: Api,
  policyName: PolicyName,
  style?: HandlerStyle,
): Instance {
  const { circuitBreaker, compose, ensureOk, retry, timeout } = product('holdfast');
  const breaker = circuitBreaker();
  const pipeline = compose(retry(), breaker, timeout({ ms: 5_000 }));
  const policy = { plain: undefined, breaker, pipeline }[policyName];

  const charge: Handler<Order> = async (order, context) => {
    if (api.activeTroubles.some(({ type }) => type === 'bad-deploy'))
      throw new TypeError("Cannot read properties of undefined (reading 'total')");
    const signal = style === 'no-signal' ? undefined : context.signal;
    const call = async (attempt: { signal?: AbortSignal }): Promise<Response> => {
      const response = await api.call(order, context.idempotencyKey, attempt.signal);
      return style === 'returns-response' ? response : ensureOk(response);
    };
    return policy ? policy.execute(call, signal) : call({ signal });
  };

  const handler: Handler<Order> = async (order, context) => {
    try {
      return await charge(order, context);
    } catch (error) {
      /* eslint-disable preserve-caught-error -- These handlers are meant to lose the cause. */
      if (style === 'swallows')
        throw new TypeError("Cannot read properties of undefined (reading 'status')");
      if (style === 'rethrows') throw new Error(`failed: ${(error as Error).message}`);
      /* eslint-enable preserve-caught-error */
      throw error;
    }
  };
  return { handler, breaker };
}
