import { OutcomeUnknownError, PermanentError } from '@holdfast/classification';
import { describeError, errorLine, HoldfastError, safeText } from '@holdfast/core';

const MAX_PROBLEM_LENGTH = 1_000;

const stepText = (name: string): string => `The step "${safeText(name, 100)}"`;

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

/** A step finished, but its result is too large or not JSON. The step is not run again. */
export class StepResultError extends PermanentError {
  override name = 'StepResultError';

  constructor(step: string, problem = 'it is unknown why') {
    super(
      `${stepText(step)} finished and will not run again, but its result could not be stored: ${problem}. ` +
        'Return only what later steps need, such as an id. inbox.markFinished supplies a result for this message.',
    );
  }
}

export function inDoubt(step: string, problem: string, cause?: unknown): OutcomeUnknownError {
  return new OutcomeUnknownError(
    `${stepText(step)} may have taken effect, so it is not run again. Check its outcome first. (${problem})`,
    cause === undefined ? undefined : { cause },
  );
}

/** The reason with which a step's signal aborts when the step is no longer ours. */
export class LeaseLostError extends HoldfastError {
  override name = 'AbortError';

  constructor(step: string) {
    super(`${stepText(step)} lost its lease in the inbox.`);
  }
}

/** A record that is damaged, or of a later format. It is never one that this process wrote. */
export class UnreadableStepError extends HoldfastError {
  override name = 'UnreadableStepError';
}
