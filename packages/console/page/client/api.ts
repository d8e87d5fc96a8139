import type { ConsoleApi } from '../../src/api/api';
import type { Failure as ServerFailure } from '../../src/server/failure';
import type { Line } from '../../src/server/reply';
import { authorization } from './token';

/** A value after its trip through JSON. */
export type Wire<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Wire<Value[Key]> }
    : Value;

type Reads = ConsoleApi['reads'];
type Posts = ConsoleApi['privateReads'] & ConsoleApi['actions'];
type Endpoints = Reads & Posts;

export type ReadName = keyof Reads;
export type Input<Name extends keyof Endpoints> = Parameters<Endpoints[Name]>[0];
export type Output<Name extends keyof Endpoints> = Wire<Awaited<ReturnType<Endpoints[Name]>>>;

export type Failure = ServerFailure | { kind: 'stopped'; message: string };

export interface CallOptions<Result> {
  signal?: AbortSignal;
  onPartial?(result: Result): void;
}

class CallError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Whatever the server did not say itself means that it could not be reached. */
export const failureOf = (error: unknown): Failure =>
  error instanceof CallError
    ? error.failure
    : { kind: 'stopped', message: 'The console does not answer.' };

export function queryOf(values: object = {}): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() as string;
    yield* lines;
  }
}

async function call<Result>(
  address: string,
  request: RequestInit,
  { signal, onPartial }: CallOptions<Result> = {},
): Promise<Result> {
  const headers = {
    ...authorization(),
    Accept: 'application/x-ndjson',
    'Content-Type': 'application/json',
  };
  const response = await fetch(`/api/${address}`, { ...request, headers, signal });
  for await (const text of linesOf(response)) {
    const line = JSON.parse(text) as Line<Result>;
    if ('failure' in line) throw new CallError(line.failure);
    if ('result' in line) return line.result;
    onPartial?.(line.partial);
  }
  throw new Error('The answer was cut short.');
}

export function read<Name extends ReadName>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions<Output<Name>>,
): Promise<Output<Name>> {
  return call(name + queryOf(input), {}, options);
}

export function post<Name extends keyof Posts>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions<Output<Name>>,
): Promise<Output<Name>> {
  return call(name, { method: 'POST', body: JSON.stringify(input) }, options);
}
