import { fc } from '@holdfast/test-support';

import { diffOf } from '../src/edits/diff';
import { compact, indent, mergePatch } from '../src/edits/json-text';

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

function merged(target, patch) {
  if (!isObject(patch)) return patch;
  const members = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) members.delete(name);
    else members.set(name, merged(members.get(name), value));
  }
  return Object.fromEntries(members);
}

const names = fc.constantFrom('a', 'b', '', '__proto__', '":,{', '\\');
const { object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), tie('object')),
  object: fc.array(fc.tuple(names, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
}));
const layout = fc.constantFrom(0, 2, '\t');

test('a patch does to the text what a merge patch does to the value', () => {
  fc.assert(
    fc.property(object, object, layout, layout, (target, patch, one, other) => {
      const text = mergePatch(
        JSON.stringify(target, null, one),
        JSON.stringify(patch, null, other),
      );
      expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(merged(target, patch))));
    }),
  );
});

test('laying JSON out, and back, changes only white space', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(indent(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
      expect(compact(JSON.stringify(value, null, 2))).toBe(JSON.stringify(value));
    }),
  );
});

test.each([
  [
    '{"id":12345678901234567890,"amt":10.50,"e":1E3,"n":"Zo\\u00EB","c":"EURO"}',
    '{"c":"EUR","ref":98765432109876543210}',
    '{"id":12345678901234567890,"amt":10.50,"e":1E3,"n":"Zo\\u00EB","c":"EUR","ref":98765432109876543210}',
  ],
  [
    '{\r\n  "a": 1,\r\n  "b": 2\r\n}\r\n',
    '{"b":null,"c":3}',
    '{\r\n  "a": 1,\r\n  "c": 3\r\n}\r\n',
  ],
  ['{"a":1,"\\u0061":2}', '{"a":3}', '{"a":3,"\\u0061":3}'],
])('what a patch does not name keeps its text: %s', (target, patch, expected) => {
  expect(mergePatch(target, patch)).toBe(expected);
});

test('a diff of two unlike bodies is bounded', () => {
  const lines = (word) => Array.from({ length: 20_000 }, (_none, n) => word + n).join('\n');
  const diff = diffOf(lines('a'), lines('b'));

  expect(diff).toHaveLength(1_001);
  expect(diff.at(-1).kind).toBe('gap');
});
