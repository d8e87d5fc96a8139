import { PermanentError } from '@holdfast/classification';
import { fc } from '@holdfast/test-support';

import * as machine from '../src/machine/circuit';
import { setUp } from './set-up';

const options = {
  failureThreshold: 2,
  windowMs: 50,
  openMs: 30,
  successThreshold: 2,
  probeTimeoutMs: 40,
};

/** The rules once more, without generations: a call counts only while it is in `live`. */
class Model {
  now = 0;
  /** Leaves out the time from the latest start to each failure. */
  idleMs = 0;
  lastEventAt = 0;

  constructor() {
    this.enter('closed');
  }

  enter(state) {
    Object.assign(this, {
      state,
      since: this.now,
      live: new Set(),
      failures: [],
      passed: 0,
      overdue: 0,
    });
  }

  advance(ms) {
    this.now += ms;
    if (this.state === 'open' && this.now - this.since >= options.openMs) this.enter('half-open');
  }

  get admits() {
    if (this.state !== 'half-open') return this.state === 'closed';
    const allowedMs = options.probeTimeoutMs * Math.min(2 ** this.overdue, 16);
    return this.live.size === 0 || this.now - this.probeStart >= allowedMs;
  }

  start(call) {
    this.idleMs += this.now - this.lastEventAt;
    this.lastEventAt = this.now;
    if (this.state === 'half-open') {
      this.overdue += this.live.size;
      this.live.clear();
      this.probeStart = this.now;
    }
    this.live.add(call);
  }

  end(call, how) {
    if (!this.live.delete(call) || how === 'neither') return;
    if (how === 'succeed') {
      this.failures = [];
      if (this.state === 'half-open' && ++this.passed === options.successThreshold)
        this.enter('closed');
      return;
    }
    this.lastEventAt = this.now;
    this.failures.push(this.idleMs);
    const recent = this.failures.filter((at) => this.idleMs - at <= options.windowMs);
    if (this.state === 'half-open' || recent.length >= options.failureThreshold) this.enter('open');
  }
}

const action = fc.oneof(
  { weight: 10, arbitrary: fc.constant({ type: 'start' }) },
  {
    weight: 10,
    arbitrary: fc.record({
      type: fc.constant('end'),
      pick: fc.nat(),
      how: fc.constantFrom('succeed', 'succeed', 'fail', 'fail', 'fail', 'neither'),
    }),
  },
  { weight: 6, arbitrary: fc.record({ type: fc.constant('advance'), ms: fc.nat(45) }) },
  {
    weight: 1,
    arbitrary: fc.record({ type: fc.constantFrom('isolate', 'reset', 'reset', 'jump') }),
  },
);

test('the breaker agrees with a simple model under any interleaving', async () => {
  const transitions = new Set();
  const property = fc.asyncProperty(
    fc.array(action, { minLength: 80, maxLength: 150 }),
    async (actions) => {
      const { breaker, clock, start } = setUp(options);
      const model = new Model();
      const pending = [];
      for (const { type, pick, how, ms } of actions) {
        const before = model.state;
        if (type === 'start') {
          const call = start();
          expect(call.ran).toBe(model.admits);
          if (call.ran) {
            model.start(call);
            pending.push(call);
          }
        } else if (type === 'end' && pending.length > 0) {
          const [call] = pending.splice(pick % pending.length, 1);
          await (how === 'neither' ? call.fail(new PermanentError()) : call[how]());
          model.end(call, how);
        } else if (type === 'advance') {
          await clock.advance(ms);
          model.advance(ms);
        } else if (type === 'isolate' || type === 'reset') {
          breaker[type]();
          model.enter(type === 'reset' ? 'closed' : 'isolated');
        } else {
          clock.jumpWallClock(-1_000);
        }
        expect([breaker.state, breaker.retryAfterMs === 0]).toEqual([model.state, model.admits]);
        if (type === 'end') transitions.add(`${before} to ${model.state}`);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
  expect([...transitions]).toEqual(
    expect.arrayContaining(['closed to open', 'half-open to open', 'half-open to closed']),
  );
});

test('every state survives JSON, and no step changes its input', () => {
  const steps = [
    (circuit) => machine.open(circuit, { now: 0, wallNow: 7 }, () => 10),
    (circuit) => machine.elapse(circuit, 10),
    (circuit) => machine.startProbe(circuit, 10, 5),
    (circuit) => machine.passProbe(circuit, 2),
    (circuit) => machine.isolate(circuit, 9),
    machine.close,
  ];
  let circuit = machine.NEW_CIRCUIT;
  for (const step of steps) {
    circuit = step(Object.freeze(circuit));
    expect(JSON.parse(JSON.stringify(circuit))).toEqual(circuit);
  }
  expect(circuit).toEqual({ state: 'closed', generation: steps.length });
});
