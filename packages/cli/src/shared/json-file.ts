import { readFileSync } from 'node:fs';

import type { ParseError } from 'jsonc-parser';

import { CommandError } from './exit';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A member of a JSON object, in any letter case, as .NET reads it. */
export function member(object: unknown, name: string): unknown {
  if (!isRecord(object)) return undefined;
  return Object.entries(object).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

function readText(path: string): string {
  const { decode } = require('whatwg-encoding') as typeof import('whatwg-encoding');
  try {
    return decode(readFileSync(path), 'UTF-8');
  } catch (error) {
    throw new CommandError(`Cannot read ${path}: ${(error as Error).message}.`);
  }
}

/** Reads a JSON object as Windows tools save it. An error names the line, but never quotes it. */
export function readJsonFile(path: string): Record<string, unknown> {
  const { parse, printParseErrorCode } = require('jsonc-parser') as typeof import('jsonc-parser');
  const text = readText(path);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
    const problem = printParseErrorCode(errors[0].error);
    throw new CommandError(`${path} is not valid JSON: ${problem} on line ${line}.`);
  }
  if (!isRecord(value)) throw new CommandError(`${path} must hold a JSON object.`);
  return value;
}
