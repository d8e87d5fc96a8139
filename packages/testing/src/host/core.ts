import Module from 'node:module';

import { HoldfastError } from '@holdfast/core';

import type { Callback, FunctionMetadata, ProgrammingModel } from './rpc';

export interface RegisteredFunction extends FunctionMetadata {
  callback: Callback;
}

/** What an app's modules register as they load. */
export interface App {
  functions: RegisteredFunction[];
  hooks: { name: string; callback: Callback }[];
}

// Jest gives every module that it loads a `jest` of its own.
declare const jest:
  { doMock(name: string, factory: () => unknown, options: { virtual: true }): void } | undefined;

const CORE = '@azure/functions-core';

// @azure/functions looks this module up once, and sets its model once, so both outlive any one host.
let model: ProgrammingModel | undefined;
let app: App = { functions: [], hooks: [] };
let isSupplied = false;

function listed<Item>(list: Item[], item: Item): { dispose(): void } {
  list.push(item);
  return { dispose: () => void (list.includes(item) && list.splice(list.indexOf(item), 1)) };
}

const core = {
  version: '3.9.1',
  hostVersion: '4.1037.0',
  setProgrammingModel: (chosen: ProgrammingModel): void => void (model = chosen),
  getProgrammingModel: (): ProgrammingModel | undefined => model,
  registerFunction: (metadata: FunctionMetadata, callback: Callback) =>
    listed(app.functions, { ...metadata, callback }),
  registerHook: (name: string, callback: Callback) => listed(app.hooks, { name, callback }),
  // Only the library's notes to Microsoft's telemetry come this way.
  log: (): void => {},
};

/** The module exists only inside a Functions worker, which supplies it in the same way. */
function supplyCore(): void {
  if (typeof jest !== 'undefined') return jest.doMock(CORE, () => core, { virtual: true });
  if (isSupplied) return;
  isSupplied = true;
  Module.prototype.require = new Proxy(Module.prototype.require, {
    apply: (original, module, args: [string]): unknown =>
      args[0] === CORE ? core : Reflect.apply(original, module, args),
  });
}

// A module registers only when it is first loaded. Loaded again, it is known by its exports.
const loadedBefore = new WeakMap<object, App>();

export async function loadApp(load: () => unknown): Promise<App & { model: ProgrammingModel }> {
  supplyCore();
  app = { functions: [], hooks: [] };
  const exported: object = Object(await load());
  if (app.functions.length === 0) app = loadedBefore.get(exported) ?? app;
  if (app.functions.length === 0 || !model) {
    throw new HoldfastError(
      'startTestHost: the app registered no function. It must be loaded by `load`, and nothing may use @azure/functions before that: remove any import of the app from the top of the test.',
    );
  }
  loadedBefore.set(exported, app);
  return { ...app, model };
}
