import type { InvocationContext, ServiceBusQueueFunctionOptions } from '@azure/functions';
import { classify, type Classifier } from '@holdfast/classification';
import { checkOptions, errorLine, is, type Rules } from '@holdfast/core';
import type { HandlerContext } from '@holdfast/recovery';

import { bindingsOf, type Bindings, type FunctionContext } from '../triggers/bindings';
import { library } from '../host/library';
import { ownerOf } from '../names';
import { queueRules } from '../triggers/service-bus-options';
import type { Processed } from '../triggers/service-bus-path';
import { registerServiceBus } from '../triggers/service-bus';
import { retryOf, type ServiceBusRetryConfiguration } from './configuration';
import { MaxRetriesReachedError, MessageExpiredError } from './errors';
import { hostTime, jsonOrText, unwrapped, type OriginalBindingData } from './wrapper';

/** The context that a `serviceBusQueueWithRetries` handler gets. */
export type ServiceBusRetryInvocationContext = InvocationContext & {
  /** The attempt, from 1. */
  publishCount: number;
  originalBindingData: OriginalBindingData;
};

/** What `serviceBusQueueWithRetries` takes. */
export interface ServiceBusQueueRetryFunctionOptions<Message, Result> extends Bindings {
  connection: string;
  queueName: string;
  handler: (
    message: Message,
    context: ServiceBusRetryInvocationContext,
  ) => Result | Promise<Result>;
  /** Without it, this is a plain trigger. */
  retryConfiguration?: ServiceBusRetryConfiguration;
  isSessionsEnabled?: boolean;
  cardinality?: 'one' | 'many';
  /** With `retryConfiguration`, a message whose handler returns is always completed. */
  autoCompleteMessages?: boolean;
  /** With `retryConfiguration`, it cannot be true. */
  sdkBinding?: boolean;
  /** `'binary'` hands over the body's bytes. */
  dataType?: 'binary' | 'string';
  /** A binding from `trigger.serviceBusQueue`, whose options take the place of those above. */
  trigger?: ServiceBusQueueFunctionOptions['trigger'];
}

const { connection, queueName, handler, cardinality, extraInputs, extraOutputs } = queueRules;

const rules: Rules<Omit<ServiceBusQueueRetryFunctionOptions<never, unknown>, 'trigger'>> = {
  connection,
  queueName,
  handler,
  retryConfiguration: is.object,
  isSessionsEnabled: is.boolean,
  cardinality,
  autoCompleteMessages: is.boolean,
  sdkBinding: is.rule('false, because the handler gets the body', (value) => value === false),
  dataType: is.oneOf('binary', 'string'),
  extraInputs,
  extraOutputs,
  return: queueRules.return,
};

const retryEveryError: Classifier = (error) => {
  const verdict = classify(error);
  const isFinal = ['PermanentError', 'OutcomeUnknown'].includes(verdict.reason);
  return isFinal ? verdict : { ...verdict, kind: 'transient', retryAfterMs: 0 };
};

/** A view of the invocation with this message's own counters, since a batch has one invocation for all. */
function contextOf(context: HandlerContext & FunctionContext): ServiceBusRetryInvocationContext {
  const { invocation, attempt, message } = context;
  const originalBindingData = {
    messageId: message.messageId,
    enqueuedTimeUtc: hostTime(message.enqueuedTimeUtc),
    expiresAtUtc: hostTime(message.expiresAtUtc),
  };
  const view = Object.assign(Object.create(invocation) as InvocationContext, invocation);
  // These reach a private field, which only the invocation itself has.
  for (const method of ['log', 'trace', 'debug', 'info', 'warn', 'error'] as const)
    view[method] = invocation[method].bind(invocation);
  return Object.assign(view, { publishCount: attempt, originalBindingData });
}

// The message is dead-lettered by now. The failed invocation is for the alerts that watch for one.
function failWhenGivenUp({ delivery, outcome }: Processed): void {
  if (outcome.action !== 'dead-letter') return;
  const ids = [delivery.messageId, delivery.message.messageId] as const;
  const options = { cause: outcome.error && errorLine(outcome.error) };
  if (outcome.reason === 'RetriesExhausted') throw new MaxRetriesReachedError(...ids, options);
  if (outcome.reason === 'MessageExpired') throw new MessageExpiredError(...ids, options);
}

/** The interface of azure-functions-servicebus-retries, on top of `serviceBusQueue`. */
export function serviceBusQueueWithRetries<Message = unknown, Result = void>(
  name: string,
  given: ServiceBusQueueRetryFunctionOptions<Message, Result>,
): void {
  const owner = ownerOf('serviceBusQueueWithRetries', name);
  const { retryConfiguration, trigger, ...rest } = given;
  if (retryConfiguration === undefined)
    return library().app.serviceBusQueue(name, given as ServiceBusQueueFunctionOptions);

  const { type: _type, name: _name, ...fromTrigger } = trigger ?? {};
  const options = { ...rest, ...fromTrigger, retryConfiguration };
  checkOptions(owner, options, rules);
  const read = (body: Buffer): unknown =>
    options.dataType === 'binary' ? body : jsonOrText(body.toString());
  registerServiceBus<Buffer>(
    owner,
    name,
    {
      ...bindingsOf(options),
      connection: options.connection,
      queueName: options.queueName,
      cardinality: options.cardinality,
      sessions: options.isSessionsEnabled,
      retry: retryOf(owner, retryConfiguration),
      sendConnection: retryConfiguration.sendConnectionString,
      preserveExpiry: retryConfiguration.preserveExpiresAt,
      classify: retryEveryError,
      body: 'bytes',
      handler: (body, context) => options.handler(read(body) as Message, contextOf(context)),
    },
    { incoming: unwrapped, afterOne: failWhenGivenUp },
  );
}
