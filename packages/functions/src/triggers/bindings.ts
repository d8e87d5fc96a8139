import type { FunctionInput, FunctionOutput, InvocationContext } from '@azure/functions';
import { is, type Rules } from '@holdfast/core';
import { handlerRules, type HandlerOptions, type Outcome } from '@holdfast/recovery';

/** What a trigger adds to the handler's context. */
export interface FunctionContext {
  /** The context that a plain function gets: extra inputs and outputs, trace context, the log. */
  readonly invocation: InvocationContext;
}

/** A function's other bindings, as in @azure/functions. */
export interface Bindings {
  extraInputs?: FunctionInput[];
  extraOutputs?: FunctionOutput[];
  /** Where the handler's result goes. */
  return?: FunctionOutput;
}

/** The options that every trigger shares. */
export interface TriggerOptions<Body> extends HandlerOptions<Body, FunctionContext>, Bindings {
  /** The name of an app setting, or the prefix of the settings of an identity. */
  connection: string;
}

const isBinding = is.rule(
  'a binding made with input or output from @azure/functions',
  (value) => is.object.accepts(value) && is.text.accepts((value as FunctionInput).name),
);

const areBindings = is.rule(
  `a list, each item ${isBinding.must}`,
  (value) => Array.isArray(value) && value.every(isBinding.accepts),
);

export const triggerRules: Rules<TriggerOptions<never>> = {
  connection: is.required(
    is.rule(
      'the name of an app setting, because the host makes the connection',
      (value) => is.text.accepts(value) && !(value as string).includes('='),
    ),
  ),
  ...handlerRules,
  extraInputs: areBindings,
  extraOutputs: areBindings,
  return: isBinding,
};

export const bindingsOf = ({ extraInputs, extraOutputs, return: result }: Bindings): Bindings => ({
  extraInputs,
  extraOutputs,
  return: result,
});

/** The same options, but each run starts without the outputs that an earlier one set. */
export function withFreshOutputs<Body>(options: TriggerOptions<Body>): TriggerOptions<Body> {
  const { handler, use: [outermost, ...inner] = [], extraOutputs } = options;
  if (!extraOutputs?.length) return options;
  const cleared =
    <Rest extends unknown[]>(
      run: (...args: [...Parameters<typeof handler>, ...Rest]) => unknown,
    ): typeof run =>
    (body, context, ...rest) => {
      for (const output of extraOutputs) context.invocation.extraOutputs.set(output, undefined);
      return run(body, context, ...rest);
    };
  // Before the layers, which may set outputs too.
  return outermost
    ? { ...options, use: [cleared(outermost), ...inner] }
    : { ...options, handler: cleared(handler) };
}

function isSerialisable(result: unknown): boolean {
  try {
    JSON.stringify(result);
    return true;
  } catch {
    return false;
  }
}

/** What the function returns to the host. Only a success leaves anything to be written. */
export function resultOf(
  outcome: Outcome,
  invocation: InvocationContext,
  bindings: Bindings,
): unknown {
  if (outcome.action !== 'complete') {
    // Replaced, not emptied: a handler that ignores its signal may still be setting outputs.
    invocation.extraOutputs = { get: () => undefined, set: () => {} };
    return undefined;
  }
  // The library serialises even a result that goes nowhere, and a failure there would repeat the message.
  return bindings.return || isSerialisable(outcome.result) ? outcome.result : undefined;
}
