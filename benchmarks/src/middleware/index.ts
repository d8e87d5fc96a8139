// Five layers that only await `next()`, around a handler that returns at once. Neither composer is public.
import assert from 'node:assert';
import { createRequire } from 'node:module';
import path from 'node:path';

import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { cpuMs } from '../policies/cpu-time';

type Next = () => Promise<void>;
type Call = () => Promise<unknown>;

interface Ours {
  withMiddleware(handler: Call, layers: object[]): (body: object, context: object) => Promise<void>;
}
interface Hono {
  compose(layers: unknown[]): (context: object) => Promise<unknown>;
}

const LAYERS = 5;
const CALLS = 50_000;

const beside = (entry: string, file: string): unknown =>
  createRequire(__filename)(path.join(path.dirname(require.resolve(entry)), file));

export async function run(): Promise<Row[]> {
  let handled = 0;
  const handler = async (): Promise<void> => void handled++;
  const five = <Layer>(layer: Layer): Layer[] => Array.from({ length: LAYERS }, () => layer);

  const ours = (beside('holdfast', 'recovery.js') as Ours).withMiddleware(
    handler,
    five(async (_body: object, _context: object, next: Next) => void (await next())),
  );
  const honoLayers = [
    ...five(async (_context: object, next: Next) => void (await next())),
    handler,
  ];
  const hono = (beside('hono', 'compose.js') as Hono).compose(honoLayers.map((layer) => [[layer]]));

  const timed = (call: Call) => async (): Promise<number> => {
    handled = 0;
    const startedAt = cpuMs();
    for (let index = 0; index < CALLS; index++) await call();
    assert.equal(handled, CALLS);
    return ((cpuMs() - startedAt) * 1e6) / CALLS;
  };
  const [body, context] = [{}, { req: {}, finalized: false }];
  const ns = await interleaved(15, {
    ours: timed(() => ours(body, context)),
    hono: timed(() => hono(context)),
  });
  const peer = { name: "Hono 4's composer", value: ns.hono };
  return [{ name: 'Five layers', unit: 'ns', better: 'lower', ours: ns.ours, peer, target: 2 }];
}
