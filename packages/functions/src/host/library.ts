import { HoldfastError } from '@holdfast/core';

type Library = typeof import('@azure/functions');

/** The app's own copy of @azure/functions, which is an optional peer. */
export function library(): Library {
  try {
    return require('@azure/functions') as Library;
  } catch (cause) {
    throw new HoldfastError(
      'holdfast/functions needs @azure/functions 4.9 or later. Install it in the Function App.',
      { cause },
    );
  }
}
