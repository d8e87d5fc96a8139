import { randomBytes, randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

import { HoldfastError, systemClock } from '@holdfast/core';

import type { App, RegisteredFunction } from './core';
import type { HostInvocation, Journal } from './journal';
import type { Outputs } from './outputs';
import {
  fromTypedData,
  toTypedData,
  type Binding,
  type InvocationResponse,
  type ProgrammingModel,
  type TriggerInput,
} from './rpc';

export function triggerOf({ bindings }: RegisteredFunction): [string, Binding] {
  const trigger = Object.entries(bindings).find(([, { type }]) => /trigger$/i.test(type));
  // @azure/functions gives every function one.
  return trigger as [string, Binding];
}

const STOPPED = 'The host stopped before the function finished.';

interface WorkerContext {
  journal: Journal;
  outputs: Outputs;
  inputs: Record<string, unknown>;
  timeoutMs: number;
}

/** Calls an app's functions through its own @azure/functions, in the steps of the real Node worker. */
export class LanguageWorker {
  private readonly appHookData = {};
  private readonly appOnlyHookData = {};
  private readonly running = new Set<(reason: Error) => void>();
  private hasEnded = false;

  constructor(
    private readonly app: App & { model: ProgrammingModel },
    private readonly host: WorkerContext,
  ) {}

  runAppHooks(name: 'appStart' | 'appTerminate'): Promise<void> {
    return this.runHooks(name, { hookData: this.appOnlyHookData, appHookData: this.appHookData });
  }

  /** Ends the worker for good, once the answers that it has already given have arrived. */
  async end(): Promise<void> {
    this.hasEnded = true;
    await setImmediate();
    this.kill(STOPPED);
  }

  /** Never rejects. `bind` makes the trigger's input; if it throws, the function is not called. */
  async invoke(target: RegisteredFunction, bind: () => TriggerInput): Promise<HostInvocation> {
    const { name: functionName } = target;
    const invocation: HostInvocation = {
      functionName,
      invocationId: randomUUID(),
      status: 'failed',
      outputs: {},
      logs: [],
    };
    let fail!: (reason: Error) => void;
    const killed = new Promise<never>((_resolve, reject) => (fail = reject));
    this.running.add(fail);
    const timeout = systemClock.setTimer(() => {
      invocation.status = 'timed-out';
      this.kill(`"${functionName}" ran past functionTimeout, so the host restarted the worker.`);
    }, this.host.timeoutMs);

    try {
      if (this.hasEnded) throw new HoldfastError(STOPPED);
      const response = await Promise.race([this.call(target, bind(), invocation), killed]);
      await this.host.outputs.write(target, response);
      for (const { name, data } of response.outputData)
        invocation.outputs[name] = fromTypedData(data);
      if (response.returnValue) invocation.returnValue = fromTypedData(response.returnValue);
      invocation.status = 'succeeded';
    } catch (error) {
      invocation.error = error;
    } finally {
      timeout.cancel();
      this.running.delete(fail);
    }
    return invocation;
  }

  /** Fails every running invocation, as the end of the worker's process does. Their code runs on. */
  private kill(why: string): void {
    for (const fail of this.running) fail(new HoldfastError(why));
  }

  private async call(
    target: RegisteredFunction,
    trigger: TriggerInput,
    { invocationId, logs }: HostInvocation,
  ): Promise<InvocationResponse> {
    const core = {
      invocationId,
      metadata: { name: target.name, bindings: target.bindings },
      request: this.requestFor(target, trigger),
      state: undefined as string | undefined,
      log: (level: string, _category: string, message: string): void => {
        for (const log of [logs, this.host.journal.logs]) log.push({ level, message });
      },
    };
    const model = await this.app.model.getInvocationModel(core);
    const { context, inputs } = await model.getArguments();
    const shared = { hookData: {}, appHookData: this.appHookData, invocationContext: context };

    const before = { ...shared, inputs, functionCallback: target.callback };
    await this.runHooks('preInvocation', before);
    const after = {
      ...shared,
      inputs: before.inputs,
      result: null as unknown,
      error: null as unknown,
    };
    try {
      after.result = await model.invokeFunction(context, before.inputs, before.functionCallback);
    } catch (error) {
      after.error = error;
    }
    core.state = 'postInvocationHooks';
    await this.runHooks('postInvocation', after);
    core.state = undefined;

    // The real worker, too, takes a rejection with no value for a success.
    if (after.error != null) throw after.error;
    return model.getResponse(context, after.result);
  }

  private requestFor(target: RegisteredFunction, trigger: TriggerInput): object {
    const [triggerName] = triggerOf(target);
    const extraInputs = Object.entries(this.host.inputs)
      .filter(([name]) => name !== triggerName && target.bindings[name]?.direction === 'in')
      .map(([name, value]) => ({ name, data: toTypedData(value) }));
    const hex = (bytes: number): string => randomBytes(bytes).toString('hex');
    return {
      inputData: [{ name: triggerName, data: trigger.data }, ...extraInputs],
      triggerMetadata: trigger.metadata,
      traceContext: { traceParent: `00-${hex(16)}-${hex(8)}-01`, traceState: '', attributes: {} },
    };
  }

  private async runHooks(name: string, context: object): Promise<void> {
    for (const hook of this.app.hooks.filter((other) => other.name === name))
      await hook.callback(context);
  }
}
