import { Encoded } from './encoded';
import type { Rhea } from './rhea';

/** The SDK sends any data body but a Buffer as JSON. This is a Buffer, and rhea still sends it as it is. */
export function asDataBody(sections: Encoded): Buffer {
  return Object.assign(sections.bytes.subarray(), { toRheaTyped: () => sections.toRheaTyped() });
}

/** rhea chooses an id's type, unless the id is an instance of that very copy's wrapper. */
export function sendableId(id: unknown, encoder: () => Rhea): unknown {
  return id instanceof Encoded ? Object.assign(encoder().types.Null(), id.toRheaTyped()) : id;
}
