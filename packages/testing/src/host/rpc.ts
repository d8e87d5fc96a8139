// The messages between the host and a language worker, as far as @azure/functions reads it.

/** One value on the wire. Exactly one field is set. */
export interface TypedData {
  string?: string;
  json?: string;
  bytes?: Uint8Array;
  int?: number;
  double?: number;
  collectionString?: { string: string[] };
  collectionBytes?: { bytes: Uint8Array[] };
  collectionSint64?: { sint64: unknown[] };
  modelBindingData?: ModelBindingData;
  collectionModelBindingData?: { modelBindingData: ModelBindingData[] };
}

export interface ModelBindingData {
  version: string;
  source: string;
  contentType: string;
  content: Buffer;
}

export interface Binding extends Record<string, unknown> {
  type: string;
  direction: 'in' | 'out';
  properties?: { supportsDeferredBinding?: string };
}

export interface FunctionMetadata {
  name: string;
  bindings: Record<string, Binding>;
}

export type Metadata = Record<string, TypedData>;

/** What a trigger brings to an invocation. */
export interface TriggerInput {
  data: TypedData;
  metadata: Metadata;
}

export interface InvocationResponse {
  returnValue?: TypedData | null;
  outputData: { name: string; data: TypedData }[];
}

export type Callback = (...args: unknown[]) => unknown;

export interface InvocationModel {
  getArguments(): Promise<{ context: unknown; inputs: unknown[] }>;
  invokeFunction(context: unknown, inputs: unknown[], callback: Callback): Promise<unknown>;
  getResponse(context: unknown, result: unknown): Promise<InvocationResponse>;
}

export interface ProgrammingModel {
  getInvocationModel(context: object): InvocationModel | Promise<InvocationModel>;
}

export const asJson = (value: unknown): TypedData => ({ json: JSON.stringify(value) });

export function toTypedData(value: unknown): TypedData {
  if (typeof value === 'string') return { string: value };
  return Buffer.isBuffer(value) ? { bytes: value } : asJson(value);
}

export function fromTypedData(data: TypedData): unknown {
  if (data.json !== undefined) return JSON.parse(data.json);
  return data.bytes ? Buffer.from(data.bytes) : (data.string ?? data.int ?? data.double);
}

/** A binding's name option, which the binding must have. */
export const textOf = (binding: Binding, option: string): string => String(binding[option] ?? '');

/** As in the real host, the top-level keys of a JSON body replace the metadata of the same name. */
export function withBodyKeys(metadata: Metadata, body: string): Metadata {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch {
    return metadata;
  }
  if (typeof parsed !== 'object' || parsed === null || Array.isArray(parsed)) return metadata;
  const names = new Map(Object.keys(metadata).map((name) => [name.toLowerCase(), name]));
  const fromBody = Object.entries(parsed)
    .filter(([, value]) => value !== null && !Array.isArray(value))
    .map(([key, value]) => [names.get(key.toLowerCase()) ?? key, toTypedData(value)]);
  return { ...metadata, ...Object.fromEntries(fromBody) };
}
