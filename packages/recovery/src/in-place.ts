import { isTryLater } from './decision/action';
import { givenBack, type Delivery, type Outcome } from './delivery';
import type { Processor } from './processor';

export type Wait = (delayMs: number) => Promise<boolean>;

/**
 * Retries without letting go of the message, which is how a session keeps its order. When `wait`
 * cannot spend a delay, the message must be handed back.
 */
export async function processInPlace<Extra>(
  processor: Pick<Processor<unknown, Extra>, 'process' | 'report'>,
  first: Delivery,
  wait: Wait,
  extra?: Extra,
): Promise<{ delivery: Delivery; outcome: Outcome }> {
  let delivery = first;
  for (;;) {
    const outcome = await processor.process(delivery, extra);
    if (!isTryLater(outcome)) return { delivery, outcome };
    processor.report(delivery, outcome);
    if (!(await wait(outcome.delayMs))) {
      return { delivery, outcome: givenBack(delivery, outcome) };
    }
    delivery = { ...delivery, history: outcome.next, refusal: undefined };
  }
}
