// Works out the type of a handler's body from the options `body` and `schema`. A worker or a trigger
// declares `<Body extends BodyOf<Option, Check>, Option, Check>`, and takes `BodySource<Option, Check>` with its options.
import type { Schema } from '../body/schema';
import type { BodyOption } from './handler';

/** Lets the compiler infer the two options. */
export interface BodySource<Option extends BodyOption, Check> {
  body?: Option;
  schema?: Check;
}

/** What is known of the body. JSON may be anything, and a schema has its own output. */
export type BodyOf<Option extends BodyOption, Check> =
  Check extends Schema<unknown>
    ? unknown
    : Option extends 'text'
      ? string
      : Option extends 'bytes'
        ? Buffer
        : Option extends (...args: never) => infer Decoded
          ? Awaited<Decoded>
          : unknown;
