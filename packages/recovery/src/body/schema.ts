import { UnreadableBodyError } from './errors';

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

const MAX_ISSUES_SHOWN = 10;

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
