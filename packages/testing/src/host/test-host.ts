import { existsSync } from 'node:fs';
import path from 'node:path';

import { HostJson, hostJsonAsSettings } from '@holdfast/functions';
import { checkOptions, HoldfastError, is, optionError, waitAtMost } from '@holdfast/core';

import { BusClients } from './connections';
import { loadApp, type RegisteredFunction } from './core';
import { announceAddress, applySettings } from './environment';
import { Journal, type HostInvocation, type HostLog } from './journal';
import { LanguageWorker, triggerOf } from './language-worker';
import type { HostContext, Listener } from './listener';
import { Outputs } from './outputs';
import { queueListener } from './queue-listener';
import { asJson } from './rpc';
import { serviceBusListener } from './service-bus/listener';
import { SettlementService } from './service-bus/settlement-service';

/** What `startTestHost` takes. */
export interface TestHostOptions {
  /** Returns the app's module or a list of them, or registers functions itself: `() => import('./app.js')`. */
  load: () => unknown;
  /** App settings, put in `process.env` until the host stops. */
  settings?: Record<string, string>;
  /** The folder of the app's host.json. Default: the working directory. */
  directory?: string;
  /** Laid over the app's host.json. */
  hostJson?: object;
  /** The values of extra input bindings, by binding name. */
  inputs?: Record<string, unknown>;
}

/** A running test host. */
export interface TestHost {
  readonly functionNames: readonly string[];
  /** In the order in which they finished. Each is here once its messages are settled. */
  readonly invocations: readonly HostInvocation[];
  /** The lines of every invocation, and the host's own errors. */
  readonly logs: readonly HostLog[];
  /** Resolves to a function's invocations once it has `count` (default 1), within 15 s by default. */
  invoked(functionName: string, count?: number, timeoutMs?: number): Promise<HostInvocation[]>;
  /** Runs a timer function now. Timers never fire by themselves. */
  fireTimer(functionName: string): Promise<HostInvocation>;
  /** Takes nothing more, runs the app's terminate hooks, and gives back what is still running. */
  stop(): Promise<void>;
}

const TERMINATE_WITHIN_MS = 5_000;

const LISTENERS: Record<string, (target: RegisteredFunction, host: HostContext) => Listener> = {
  serviceBusTrigger: serviceBusListener,
  queueTrigger: queueListener,
};

const rules = {
  load: is.required(is.function),
  settings: is.object,
  directory: is.rule(
    'a folder that has a host.json',
    (value) => typeof value === 'string' && existsSync(path.resolve(value, 'host.json')),
  ),
  hostJson: is.object,
  inputs: is.object,
};

const waitRules = { count: is.integer(0), timeoutMs: is.number(0) };

let isRunning = false;

function named(functions: RegisteredFunction[], name: string, type?: string): RegisteredFunction {
  const candidates = functions.filter((one) => !type || triggerOf(one)[1].type === type);
  const found = candidates.find((one) => one.name === name);
  if (found) return found;
  const names = candidates.map((one) => one.name).join(', ') || 'none';
  throw new HoldfastError(`The app has no ${type ?? 'function'} named "${name}". It has ${names}.`);
}

function refuseDuplicateNames(functions: RegisteredFunction[]): void {
  const seen = new Set<string>();
  for (const { name } of functions) {
    if (seen.has(name.toLowerCase()))
      throw new HoldfastError(`startTestHost: two functions are named "${name}".`);
    seen.add(name.toLowerCase());
  }
}

async function start(
  options: TestHostOptions,
  undo: (() => unknown)[],
): Promise<Omit<TestHost, 'stop'>> {
  undo.push(
    applySettings({
      AzureWebJobsScriptRoot: path.resolve(options.directory ?? ''),
      ...hostJsonAsSettings(options.hostJson ?? {}),
      ...options.settings,
    }),
  );
  const app = await loadApp(options.load);
  refuseDuplicateNames(app.functions);

  const config = HostJson.ofThisApp();
  const journal = new Journal();
  const clients = new BusClients();
  const settlement = new SettlementService();
  undo.push(announceAddress(await settlement.listen()));
  undo.push(
    () => settlement.close(),
    () => clients.close(),
  );
  const worker = new LanguageWorker(app, {
    journal,
    outputs: new Outputs(clients, config.queueEncoding),
    inputs: options.inputs ?? {},
    timeoutMs: config.functionTimeoutMs,
  });
  const stopping = new AbortController();
  const host = { config, clients, journal, settlement, worker, stopping: stopping.signal };
  const listeners = app.functions.map((one) => LISTENERS[triggerOf(one)[1].type]?.(one, host));

  await worker.runAppHooks('appStart');
  const listening = Promise.all(listeners.map(async (listen) => listen?.()));
  undo.push(async () => {
    stopping.abort();
    const hooks = worker.runAppHooks('appTerminate');
    await waitAtMost(
      TERMINATE_WITHIN_MS,
      hooks.catch((error) => journal.trouble('appTerminate', error)),
    );
    await worker.end();
    await listening;
  });

  return {
    functionNames: app.functions.map(({ name }) => name),
    invocations: journal.invocations,
    logs: journal.logs,
    async invoked(name, count = 1, timeoutMs = 15_000) {
      checkOptions('host.invoked', { count, timeoutMs }, waitRules);
      return journal.waitFor(named(app.functions, name).name, count, timeoutMs);
    },
    async fireTimer(name) {
      const timer = { Schedule: { AdjustForDST: true }, ScheduleStatus: null, IsPastDue: false };
      const target = named(app.functions, name, 'timerTrigger');
      const invocation = await worker.invoke(target, () => ({ data: asJson(timer), metadata: {} }));
      journal.record(invocation);
      return invocation;
    },
  };
}

/** Runs a Function App in this process, through its own @azure/functions, on real queues. */
export async function startTestHost(options: TestHostOptions): Promise<TestHost> {
  checkOptions('startTestHost', options, rules);
  for (const [name, value] of Object.entries(options.settings ?? {})) {
    if (typeof value !== 'string')
      throw optionError('startTestHost', `settings.${name}`, 'a string', value);
  }
  if (isRunning) {
    throw new HoldfastError(
      'startTestHost: a test host is already running, and app settings belong to the whole process. Stop it first.',
    );
  }
  isRunning = true;
  const undo: (() => unknown)[] = [() => (isRunning = false)];
  async function stop(): Promise<void> {
    for (const step of undo.toReversed()) await step();
  }

  try {
    const host = await start(options, undo);
    let stopped: Promise<void> | undefined;
    return { ...host, stop: () => (stopped ??= stop()) };
  } catch (error) {
    await stop();
    throw error;
  }
}
