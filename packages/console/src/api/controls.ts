// The actions that change one thing, and so need no job.
import { checkOptions, is } from '@holdfast/core';
import { markStepFinished } from '@holdfast/dlq-archiver';
import type { CircuitStatus } from '@holdfast/fleet';

import { Refusal } from '../server/failure';
import { need, type Backend } from './backend';

const name = is.required(is.text);

export function isolate(
  backend: Backend,
  input: { name: string; forMs?: number },
): Promise<CircuitStatus> {
  checkOptions('isolate', input, { name, forMs: is.integer(1) });
  return need(backend, 'circuits').isolate(input.name, input.forMs);
}

export function reset(backend: Backend, input: { name: string }): Promise<CircuitStatus> {
  checkOptions('reset', input, { name });
  return need(backend, 'circuits').reset(input.name);
}

export function switchDemoApi({ demoApi }: Backend, input: { isUp: boolean }): { isUp: boolean } {
  checkOptions('demoApi', input, { isUp: is.required(is.boolean) });
  if (!demoApi) throw new Refusal('not-found', 'This console was not started with --demo.');
  demoApi.isUp = input.isUp;
  return input;
}

function resultIn(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new Refusal('invalid', 'The result is not JSON. Put a string in double quotes.');
  }
}

export function finishStep(
  backend: Backend,
  input: { id: string; result?: string; why?: string },
): Promise<{ runId: string }> {
  checkOptions('finishStep', input, { id: name, result: is.text, why: is.text });
  const { id: stepId, result, why } = input;
  return markStepFinished({
    archive: need(backend, 'archive'),
    inbox: need(backend, 'inbox'),
    stepId,
    result: result && resultIn(result),
    why,
  });
}
