import type { Body } from './message';

/** How rhea presents data and sequence sections. A value section it presents as the value itself. */
interface Section {
  typecode: number;
  content: unknown;
  multiple?: boolean;
  collect_sections(): void;
}

const DATA_SECTION = 0x75;

const isSection = (body: unknown): body is Section =>
  typeof (body as Section | null)?.collect_sections === 'function';

function bytesOf(value: unknown): Buffer {
  if (Buffer.isBuffer(value)) return value;
  return Buffer.from(typeof value === 'string' ? value : JSON.stringify(value ?? null));
}

/** Reads the body that rhea decoded. Several sections become one, since the SDK can send only one. */
export function bodyOf(decoded: unknown): Body {
  if (!isSection(decoded)) return { bodyType: 'value', body: bytesOf(decoded), amqpBody: decoded };
  const { typecode, content, multiple } = decoded;
  if (typecode === DATA_SECTION) {
    return {
      bodyType: 'data',
      body: multiple ? Buffer.concat(content as Buffer[]) : (content as Buffer),
    };
  }
  const items = multiple ? (content as unknown[][]).flat() : content;
  return { bodyType: 'sequence', body: bytesOf(items), amqpBody: items };
}
