import type { FunctionTrigger } from '@azure/functions';
import { HostJson } from '../host/host-json';
import { resolveConnection } from '@holdfast/connections';
import { checkOptions, systemRuntime } from '@holdfast/core';
import { Processor, type BodyOf, type BodyOption, type BodySource } from '@holdfast/recovery';
import {
  CopySender,
  leaseServiceBus,
  NoteStore,
  requireCopyQueue,
  sourceOf,
  type BrokerMessage,
  type ServiceBusLease,
  type SourceOptions,
} from '@holdfast/service-bus';

import { bindingsOf, withFreshOutputs } from './bindings';
import { CopyPath } from './copy-path';
import { defaultInbox } from '../default-inbox';
import { ENVELOPE_BINDING, tapEnvelopes } from '../host/envelope-tap';
import { library } from '../host/library';
import { joinApp } from '../host/invocation-budget';
import { ownerOf } from '../names';
import { openEnvelopes } from '../host/envelope';
import {
  checkCombination,
  queueRules,
  topicRules,
  type ServiceBusQueueOptions,
  type ServiceBusTopicOptions,
  type ServiceBusTriggerOptions,
} from './service-bus-options';
import type { Processed } from './service-bus-path';
import { ServiceBusReceiver } from './service-bus-receiver';
import { SessionPath } from './session-path';

/** Where a function that keeps another package's interface differs from ours. */
export interface Adaptation {
  incoming(message: BrokerMessage, source: string): BrokerMessage;
  /** Called once a single message is settled. It may throw, to fail the invocation. */
  afterOne(only: Processed): void;
}

export function registerServiceBus<Body>(
  owner: string,
  name: string,
  options: ServiceBusTriggerOptions<Body> & SourceOptions,
  adaptation?: Adaptation,
): void {
  const { connection, sessions, preserveExpiry } = options;
  const host = HostJson.ofThisApp();
  const sendConnection = host.overHostTransport(options.sendConnection ?? connection);
  checkCombination(owner, options, host);
  const source = sourceOf(owner, options);
  const copyQueue = sessions ? undefined : requireCopyQueue(owner, source);
  for (const each of new Set([connection, sendConnection])) resolveConnection(each, 'serviceBus');
  const [entity, retryEntity] = source.entities as [string, string?];
  const runtime = systemRuntime;
  const processor = new Processor(owner, withFreshOutputs(options), runtime, defaultInbox);
  const listen = (): ServiceBusLease => leaseServiceBus(host.overHostTransport(connection));
  const path = copyQueue
    ? new CopyPath(
        processor,
        new CopySender(sendConnection, copyQueue, runtime),
        options.concurrency,
      )
    : new SessionPath(
        processor,
        new NoteStore(listen, entity, runtime.clock),
        options,
        host,
        runtime,
      );
  const receiver = new ServiceBusReceiver(owner, options, path, host, runtime);

  const { app } = library();
  function register(functionName: string, entity: string, names: SourceOptions): void {
    const trigger: FunctionTrigger = {
      type: 'serviceBusTrigger',
      name: ENVELOPE_BINDING,
      connection,
      ...names,
      cardinality: options.cardinality ?? 'one',
      isSessionsEnabled: sessions ?? false,
      sdkBinding: true,
      autoCompleteMessages: path.autoCompletes,
    };
    app.generic(functionName, {
      trigger,
      ...bindingsOf(options),
      async handler(input, invocation) {
        const envelopes = openEnvelopes(owner, input);
        for (const envelope of envelopes)
          envelope.message =
            adaptation?.incoming(envelope.message, source.name) ?? envelope.message;
        const route = { source, entity, preserveExpiry };
        return receiver.receive(envelopes, route, invocation, adaptation?.afterOne);
      },
    });
  }

  const { queueName, topicName, subscriptionName, retryQueue } = options;
  register(name, entity, queueName ? { queueName } : { topicName, subscriptionName });
  if (retryEntity) register(`${name}Retry`, retryEntity, { queueName: retryQueue });
  app.hook.appStart(tapEnvelopes);
  joinApp(options.logger, () => receiver.close());
}

/** Registers a function on a Service Bus queue, whose failures are retried with backoff. */
export function serviceBusQueue<
  Body extends BodyOf<Option, Check>,
  Option extends BodyOption = BodyOption,
  Check = unknown,
>(name: string, options: ServiceBusQueueOptions<Body> & BodySource<Option, Check>): void {
  const owner = ownerOf('serviceBusQueue', name);
  checkOptions<ServiceBusQueueOptions<Body>>(owner, options, queueRules);
  registerServiceBus(owner, name, options);
}

/** Registers a function on a subscription, and the same handler as `<name>Retry` on its retry queue. */
export function serviceBusTopic<
  Body extends BodyOf<Option, Check>,
  Option extends BodyOption = BodyOption,
  Check = unknown,
>(name: string, options: ServiceBusTopicOptions<Body> & BodySource<Option, Check>): void {
  const owner = ownerOf('serviceBusTopic', name);
  checkOptions<ServiceBusTopicOptions<Body>>(owner, options, topicRules);
  registerServiceBus(owner, name, options);
}
