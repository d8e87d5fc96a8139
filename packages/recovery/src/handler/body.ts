import { HoldfastError } from '@holdfast/core';

/** How the body's bytes reach the handler. */
export type BodyFormat = 'json' | 'text' | 'bytes';

interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type SchemaResult<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] };

/** Any Standard Schema, such as one from zod or valibot. */
export interface Schema<Output> {
  readonly '~standard': {
    readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
  };
}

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

const MAX_ISSUES_SHOWN = 10;
const utf8 = new TextDecoder('utf-8', { fatal: true });

function readText(bytes: Buffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new UnreadableBodyError(
      "The body is not UTF-8 text. Set body: 'bytes' to receive it as it is.",
    );
  }
}

export function readBody(bytes: Buffer, format: BodyFormat): unknown {
  // A copy, so that a handler cannot change what a retry will carry.
  if (format === 'bytes') return Buffer.from(bytes);
  const text = readText(bytes);
  if (format === 'text') return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UnreadableBodyError(
      "The body is not JSON. Set body: 'text' or body: 'bytes' to receive it as it is.",
      (error as Error).message,
    );
  }
}

const pathOf = ({ path = [] }: SchemaIssue): string =>
  path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.') ||
  'the top level';

export async function validate<Output>(schema: Schema<Output>, body: unknown): Promise<Output> {
  const result = await schema['~standard'].validate(body);
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, MAX_ISSUES_SHOWN);
  throw new UnreadableBodyError(
    `The body does not match the schema at ${issues.map(pathOf).join(', ')}.`,
    issues.map((issue) => `${pathOf(issue)}: ${issue.message}`).join('; '),
  );
}
