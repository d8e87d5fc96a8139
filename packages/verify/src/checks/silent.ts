import { lineLogger } from '@holdfast/core';

/** A check's messages fail on purpose, which is nothing to log. */
export const silent = lineLogger(() => {});
