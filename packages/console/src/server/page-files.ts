import { readFile } from 'node:fs/promises';
import path from 'node:path';

export interface PageFile {
  type: string;
  content: Buffer;
}

const FILES = [
  ['/', 'index.html', 'text/html'],
  ['/main.js', 'main.js', 'text/javascript'],
  ['/main.css', 'main.css', 'text/css'],
  ['/icon.svg', 'icon.svg', 'image/svg+xml'],
] as const;

/** The built page, by address. It is read once, so no request ever names a file. */
export async function readPageFiles(folder: string): Promise<Map<string, PageFile>> {
  const files = new Map<string, PageFile>();
  for (const [address, name, type] of FILES) {
    const content = await readFile(path.join(folder, name));
    files.set(address, { type: `${type}; charset=utf-8`, content });
  }
  return files;
}
