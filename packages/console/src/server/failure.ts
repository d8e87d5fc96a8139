import { classify } from '@holdfast/classification';
import { describeError, errorLine, HoldfastError, OptionError, safeText } from '@holdfast/core';

const STATUSES = {
  invalid: 400,
  token: 401,
  forbidden: 403,
  'read-only': 403,
  'not-found': 404,
  gone: 410,
  'too-large': 413,
  'not-json': 415,
  'no-namespace': 424,
  'no-account': 424,
  failed: 500,
  /** Azure refused the console's key or role, or does not know the name. */
  rights: 502,
  unreachable: 502,
  busy: 503,
} as const;

const MAX_MESSAGE_LENGTH = 2_000;

/** A failure as the page gets it. Its kind decides what the page advises. */
export interface Failure {
  kind: keyof typeof STATUSES;
  message: string;
}

/** A request that the console will not serve. */
export class Refusal extends HoldfastError {
  override name = 'Refusal';

  constructor(
    readonly kind: Failure['kind'],
    message: string,
  ) {
    super(message);
  }
}

function kindOf(error: unknown): Failure['kind'] {
  if (error instanceof Refusal) return error.kind;
  if (error instanceof OptionError) return 'invalid';
  if (describeError(error).type.endsWith('NotFoundError')) return 'not-found';
  const { kind } = classify(error);
  if (kind === 'misconfigured') return 'rights';
  return kind === 'transient' || kind === 'throttled' ? 'unreachable' : 'failed';
}

/** Describes an error without its stack or any secret. */
export function failureOf(error: unknown): Failure {
  const text = error instanceof HoldfastError ? error.message : errorLine(describeError(error));
  return { kind: kindOf(error), message: safeText(text, MAX_MESSAGE_LENGTH) };
}

export const statusOf = ({ kind }: Failure): number => STATUSES[kind];
