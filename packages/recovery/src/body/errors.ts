import { HoldfastError } from '@holdfast/core';

export class UnreadableBodyError extends HoldfastError {
  override name = 'UnreadableBodyError';

  /** `detail` may quote the body, so it goes on the dead letter and never into a log. */
  constructor(
    message: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}
