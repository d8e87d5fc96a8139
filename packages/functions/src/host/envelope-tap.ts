/*
 * Only the SDK binding carries a Service Bus message whole, and @azure/functions hands such input to
 * a factory of which a process has one. Taking that slot would break any function that uses
 * Microsoft's extension. So the input of our own triggers is turned into plain bytes, one Buffer per
 * message, before the library sees it.
 */

/** The name that marks a trigger binding as ours. */
export const ENVELOPE_BINDING = 'holdfastEnvelope';

interface Bound {
  content: Uint8Array;
}

interface Input {
  name?: string;
  data?: {
    modelBindingData?: Bound | null;
    collectionModelBindingData?: { modelBindingData: Bound[] } | null;
    collectionBytes?: { bytes: Uint8Array[] };
  };
}

type Metadata = Record<
  string,
  { string?: string | null; collectionString?: { string?: string[] } | null; json?: string }
>;

interface ProgrammingModel {
  getInvocationModel(context: {
    request: { inputData?: Input[]; triggerMetadata?: Metadata | null };
  }): unknown;
}

const tapped = new WeakSet<ProgrammingModel>();

function toBytes(input: Input): void {
  const { modelBindingData: one, collectionModelBindingData: many } = input.data ?? {};
  const messages = one ? [one] : many?.modelBindingData;
  if (messages) input.data = { collectionBytes: { bytes: messages.map(({ content }) => content) } };
}

const MAY_BE_JSON = /^\s*([[{"]|true|false|null|[-+.\de]+\s*$)/i;

// The library tries each id and lock token as JSON, which rounds some and throws for the rest, which
// is slow. A batch's ids stay text, and a single message's have the values that a plain trigger gets.
function markAsText(metadata: Metadata): void {
  for (const [name, { string: one, collectionString: list }] of Object.entries(metadata)) {
    const text = one && !MAY_BE_JSON.test(one) ? one : list?.string;
    if (text) metadata[name] = { json: JSON.stringify(text) };
  }
}

/** Call it once the app has loaded, when the worker's programming model is final. */
export function tapEnvelopes(): void {
  const core = require('@azure/functions-core') as { getProgrammingModel(): ProgrammingModel };
  const model = core.getProgrammingModel();
  if (tapped.has(model)) return;
  tapped.add(model);

  const getInvocationModel = model.getInvocationModel.bind(model);
  model.getInvocationModel = (context) => {
    const { inputData, triggerMetadata } = context.request;
    const ours = inputData?.find(({ name }) => name === ENVELOPE_BINDING);
    if (ours) {
      toBytes(ours);
      markAsText(triggerMetadata ?? {});
    }
    return getInvocationModel(context);
  };
}
