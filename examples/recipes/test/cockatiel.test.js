import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ensureOk } from 'holdfast';
import { startVirtualTime } from 'holdfast/testing';

import { policy as after } from '../cockatiel-after.js';
import { policy as before } from '../cockatiel-before.js';
import { cockatielInHoldfast, holdfastInCockatiel } from '../cockatiel-mixed.js';

for (const [name, policy, status, expectedCalls] of [
  ['cockatiel', before, 422, 3],
  ['holdfast', after, 422, 1],
  ['holdfast', after, 503, 3],
  ['cockatiel in holdfast', cockatielInHoldfast, 503, 3],
  ['holdfast in cockatiel', holdfastInCockatiel, 503, 3],
]) {
  test(`${name} makes ${expectedCalls} calls for a ${status}`, async (t) => {
    const time = startVirtualTime();
    t.after(time.stop);
    const call = t.mock.fn(async () => ensureOk(new Response(null, { status })));

    await Promise.all([assert.rejects(policy.execute(call), { status }), time.advance(60_000)]);

    assert.equal(call.mock.callCount(), expectedCalls);
  });
}
