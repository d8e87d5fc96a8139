import { OutcomeUnknownError, PermanentError } from '@holdfast/classification';
import { HoldfastError } from '@holdfast/core';
import { stepText } from '@holdfast/recovery';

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
