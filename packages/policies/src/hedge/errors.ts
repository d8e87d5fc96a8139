import { OptionError } from '@holdfast/core';

export const unrepeatableHedgeError = (): OptionError =>
  new OptionError(
    'hedge: it may run a call twice, so it cannot be around or within retry({ idempotent: false }), ' +
      'or inside a step of once that is not idempotent. Hedge only calls that are safe to repeat.',
  );
