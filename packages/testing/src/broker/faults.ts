import { checkOptions, is, type Rules, type Subscription } from '@holdfast/core';

import { BROKER_ERROR_CODES, BrokerError, entityNotFound, type BrokerErrorCode } from './errors';

/** An operation that the local broker is to refuse. */
export interface Refusal {
  /** `'send'` covers scheduling; `'renew'` covers message and session locks. */
  operation: 'send' | 'receive' | 'settle' | 'renew' | 'peek';
  /** Only this entity and its dead-letter queues. Default: every entity. */
  entity?: string;
  error: BrokerErrorCode;
  /** How often to refuse. Default: until disposed. */
  times?: number;
}

const rules: Rules<Refusal> = {
  operation: is.required(is.oneOf('send', 'receive', 'settle', 'renew', 'peek')),
  entity: is.text,
  error: is.required(is.oneOf(...BROKER_ERROR_CODES)),
  times: is.integer(1),
};

function covers({ entity }: Refusal, path: string): boolean {
  if (entity === undefined) return true;
  return `${path}/$`.toLowerCase().startsWith(`${entity}/$`.toLowerCase());
}

/** The faults that a test has asked for. */
export class Faults {
  private readonly timesLeft = new Map<Refusal, number>();

  constructor(public latencyMs: number) {}

  refuse(options: Refusal): Subscription {
    checkOptions('broker.refuse', options, rules);
    const refusal = { ...options };
    this.timesLeft.set(refusal, refusal.times ?? Infinity);
    return { dispose: () => void this.timesLeft.delete(refusal) };
  }

  throwIfRefused(operation: Refusal['operation'], path: string): void {
    for (const [refusal, times] of this.timesLeft) {
      if (refusal.operation !== operation || !covers(refusal, path)) continue;
      if (times > 1) this.timesLeft.set(refusal, times - 1);
      else this.timesLeft.delete(refusal);
      if (refusal.error === 'MessagingEntityNotFound') throw entityNotFound(path);
      throw new BrokerError(
        refusal.error,
        `The local broker was told to refuse '${operation}' on '${path}' with ${refusal.error}.`,
      );
    }
  }
}
