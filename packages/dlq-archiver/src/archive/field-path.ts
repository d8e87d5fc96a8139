// Paths such as `customer.id`, `lines[0].sku` and `lines.sku`, the last of which means any line.
import { isDate } from 'node:util/types';

import { composed } from './composed';

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const ARRAY_STEP = /^(\d+|\*)(?:\.|$)/;

/** Whether a value is the one that `text` spells. An integer too long for a number is a string by now. */
export function equalsText(value: unknown, text: string): boolean {
  if (typeof value === 'string') return value === text || composed(value) === composed(text);
  if (typeof value === 'number') return JSON_NUMBER.test(text) && Number(text) === value;
  if (isDate(value)) return value.getTime() === Date.parse(text);
  if (Buffer.isBuffer(value))
    return value.toString('hex') === text.replaceAll('-', '').toLowerCase();
  return (typeof value === 'boolean' || value === null) && String(value) === text;
}

const dotted = (path: string): string =>
  path
    .toLowerCase()
    .replace(/\[(\d+|\*)\]/g, '.$1')
    .replace(/^\$?\./, '');

type Place = [value: unknown, pathLeft: string];

function* placesWithin(parent: object, path: string): Generator<Place> {
  if (Array.isArray(parent)) {
    const [step = '', index = '*'] = ARRAY_STEP.exec(path) ?? [];
    const items: unknown[] = index === '*' ? parent : [parent[Number(index)]];
    for (const item of items) yield [item, path.slice(step.length)];
    return;
  }
  // The path is not split first, because a name may itself hold dots.
  for (const [key, value] of Object.entries(parent)) {
    const name = key.toLowerCase();
    if (path === name || path.startsWith(`${name}.`)) yield [value, path.slice(name.length + 1)];
  }
}

/** Names match in any letter case, since serializers differ in it. Values match exactly. */
export function hasValueAt(document: unknown, path: string, wanted: string): boolean {
  // Not recursive: a body can be nested deeper than the call stack.
  const parents: [parent: object, pathLeft: string][] = [];
  function visit([value, pathLeft]: Place): boolean {
    if (typeof value !== 'object' || value === null)
      return pathLeft === '' && equalsText(value, wanted);
    parents.push([value, pathLeft]);
    return false;
  }
  if (visit([document, dotted(path)])) return true;
  for (let parent; (parent = parents.pop());) {
    for (const place of placesWithin(...parent)) if (visit(place)) return true;
  }
  return false;
}
