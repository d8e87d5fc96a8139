import { runInThisContext } from 'node:vm';

/**
 * Node's own `require`. It loads ES modules, which jest's cannot, and it loads them in the main
 * realm, so their errors fail `instanceof` here just as they would in a user's tests.
 */
export const load = runInThisContext('process')
  .getBuiltinModule('module')
  .createRequire(__filename);
