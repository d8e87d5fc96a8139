import { describeError, errorLine, HoldfastError, safeText } from '@holdfast/core';

const MAX_PROBLEM_LENGTH = 1_000;

export const stepText = (name: string): string => `The step "${safeText(name, 100)}"`;

export const problemIn = (error: unknown): string =>
  safeText(errorLine(describeError(error, { withStack: false })), MAX_PROBLEM_LENGTH);

/** A step was not run, because it is running elsewhere or the inbox cannot be reached. Try again later. */
export class StepBlockedError extends HoldfastError {
  override name = 'StepBlockedError';
  readonly isStepBlockedError = true;

  constructor(
    step: string,
    readonly reason: 'running' | 'unreachable',
    cause?: unknown,
  ) {
    super(
      reason === 'running'
        ? `${stepText(step)} was not run, because it is running elsewhere.`
        : `${stepText(step)} was not run, because the inbox cannot be used. (${problemIn(cause)})`,
      reason === 'running' ? undefined : { cause },
    );
  }
}
