import { isFields, type Fields } from './fields';
import { responseOf } from './http-fields';

const MAX_JSON_LENGTH = 8_192;
const MAX_TEXT_LENGTH = 500;
const MAX_CODE_LENGTH = 60;
const MAX_LAYERS = 4;

// A fetch Response inherits `body`, which is a stream, and node-fetch's warns when `data` is read.
const own = (holder: Fields, name: string): unknown =>
  Object.hasOwn(holder, name) ? holder[name] : undefined;

function parsed(body: unknown): unknown {
  if (typeof body !== 'string' || body.length > MAX_JSON_LENGTH || !/^\s*[[{]/.test(body))
    return body;
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function bodyIn(holder: unknown): unknown {
  if (!isFields(holder)) return undefined;
  const body = holder.bodyUsed === undefined ? (holder.data ?? holder.body) : own(holder, 'data');
  return parsed(body ?? holder.responseBody);
}

function nestedIn(layer: Fields): unknown {
  if (Array.isArray(layer)) return layer[0];
  return isFields(layer.error) ? layer.error : (layer.errors ?? layer.odataError);
}

/** The error, the body that its client has read, and what that nests: `{ error: { errors: [{}] } }`. */
function layersOf(error: Fields): Fields[] {
  const layers = [error];
  let layer = bodyIn(error) ?? bodyIn(responseOf(error)) ?? error.error ?? error.details;
  for (; isFields(layer) && layers.length <= MAX_LAYERS; layer = nestedIn(layer))
    layers.push(layer);
  return layers;
}

/** The codes by which a service names the failure, outermost first. */
export function codesOf(error: Fields): string[] {
  const codes: string[] = [];
  for (const layer of layersOf(error)) {
    for (const code of [
      layer.code,
      layer.errorCode,
      layer.error,
      layer.type,
      layer.reason,
      layer.name,
    ]) {
      if (typeof code === 'string' && code.length <= MAX_CODE_LENGTH && !code.includes(' '))
        codes.push(code);
    }
  }
  return codes;
}

/** The start of each text in which a service explains the failure. */
export function textsOf(error: Fields): string[] {
  const texts: string[] = [];
  for (const layer of layersOf(error)) {
    const text = layer.message ?? layer.detail ?? layer.error;
    if (typeof text === 'string') texts.push(text.slice(0, MAX_TEXT_LENGTH));
  }
  return texts;
}
