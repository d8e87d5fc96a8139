import { createRequire } from 'node:module';
import path from 'node:path';

interface Modules {
  holdfast: typeof import('holdfast');
  'holdfast/functions': typeof import('holdfast/functions');
  'holdfast/service-bus': typeof import('holdfast/service-bus');
  'holdfast/storage-queue': typeof import('holdfast/storage-queue');
  'holdfast/testing': typeof import('holdfast/testing');
  '@azure/service-bus': typeof import('@azure/service-bus');
  '@azure/storage-queue': typeof import('@azure/storage-queue');
}

/** Loads a public entry of a built holdfast, or its copy of an SDK. */
export type Product = <Name extends keyof Modules>(name: Name) => Modules[Name];

export const productIn = (folder: string): Product =>
  createRequire(path.resolve(folder, 'package.json'));
