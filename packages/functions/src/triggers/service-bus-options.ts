import type { HostJson } from '../host/host-json';
import { isConnection, type ServiceBusConnection } from '@holdfast/connections';
import { is, OptionError, type Rules } from '@holdfast/core';

import { triggerRules, type TriggerOptions } from './bindings';

/** What the queue and topic triggers share. */
export interface ServiceBusTriggerOptions<Body> extends TriggerOptions<Body> {
  /** With `'many'` the host delivers batches; the handler still gets one message at a time. Default `'one'`. */
  cardinality?: 'one' | 'many';
  /** How many handlers of one batch may run at once. Default 16. */
  concurrency?: number;
  /** For an entity that requires sessions: each is handled in order, and retried in place. */
  sessions?: boolean;
  /** Whether the original's expiry time holds for its copies. Default true. */
  preserveExpiry?: boolean;
  /** For sending copies, if `connection` lacks the Send right. Default `connection`. */
  sendConnection?: ServiceBusConnection;
}

/** What `serviceBusQueue` takes. A name may hold `%SETTING%`. */
export interface ServiceBusQueueOptions<Body = unknown> extends ServiceBusTriggerOptions<Body> {
  queueName: string;
}

/** What `serviceBusTopic` takes. A name may hold `%SETTING%`. */
export interface ServiceBusTopicOptions<Body = unknown> extends ServiceBusTriggerOptions<Body> {
  topicName: string;
  subscriptionName: string;
  /** A queue of this subscription's own, through which its retries go. Only sessions need none. */
  retryQueue?: string;
}

const sharedRules: Rules<ServiceBusTriggerOptions<never>> = {
  ...triggerRules,
  cardinality: is.oneOf('one', 'many'),
  concurrency: is.integer(1, 1_000),
  sessions: is.boolean,
  preserveExpiry: is.boolean,
  sendConnection: isConnection.serviceBus,
};

export const queueRules: Rules<ServiceBusQueueOptions<never>> = {
  queueName: is.required(is.text),
  ...sharedRules,
};

export const topicRules: Rules<ServiceBusTopicOptions<never>> = {
  topicName: is.required(is.text),
  subscriptionName: is.required(is.text),
  retryQueue: is.text,
  ...sharedRules,
};

const holdsExpression = (value: unknown): boolean =>
  typeof value === 'string' && /\{[^{}]*\}/.test(value);

/** Refuses options that are each valid, but cannot work together or with host.json. */
export function checkCombination<Body>(
  owner: string,
  options: ServiceBusTriggerOptions<Body> & { retryQueue?: string },
  host: HostJson,
): void {
  const refuse = (problem: string): never => {
    throw new OptionError(`${owner}: ${problem}`);
  };
  const { extraInputs = [], extraOutputs = [], cardinality, sessions } = options;
  const outputs = options.return ? [...extraOutputs, options.return] : extraOutputs;

  for (const binding of [...extraInputs, ...outputs]) {
    const [key] = Object.entries(binding).find(([, value]) => holdsExpression(value)) ?? [];
    if (key) {
      refuse(
        `the ${key} of its ${binding.type} binding holds an {expression}, which makes the host send the body without its message. Use that service's SDK in the handler instead.`,
      );
    }
  }
  if (cardinality === 'many' && outputs.length > 0) {
    refuse(
      "the messages of a batch would overwrite each other's outputs. Leave out extraOutputs and return, or use cardinality 'one'.",
    );
  }
  if (options.concurrency !== undefined && (cardinality !== 'many' || sessions)) {
    refuse(
      'concurrency applies only within a batch without sessions. For the rest, set maxConcurrentCalls or maxConcurrentSessions in host.json.',
    );
  }
  if (sessions && options.retryQueue)
    refuse('sessions are retried in place, so leave out retryQueue.');
  if (sessions && host.sessionOrderFix)
    refuse(
      `host.json lets a session's messages overtake one that is waiting for a retry. ${host.sessionOrderFix}`,
    );
}
