// The state machine: pure functions over JSON-safe data. `now` and the `until` fields are on one
// timeline of the caller's choosing. `openedAt` is only carried along, and is in epoch milliseconds.

/** `isolated` is held open by hand. */
export type CircuitState = 'closed' | 'open' | 'half-open' | 'isolated';

/** What is remembered from the first opening until the circuit closes again. */
interface Outage {
  readonly openedAt: number;
  readonly openings: number;
  /** The length of the latest open period. */
  readonly openMs: number;
}

/** Every change raises `generation`. A call's result counts only in the generation that admitted it. */
export type Circuit = { readonly generation: number } & (
  | { readonly state: 'closed' }
  | { readonly state: 'isolated'; readonly openedAt: number; readonly until?: number }
  | ({ readonly state: 'open'; readonly until: number } & Outage)
  | ({
      readonly state: 'half-open';
      readonly successes: number;
      /** How many probes were replaced for taking too long. */
      readonly overdueProbes: number;
      /** The deadline of the probe under way, if there is one. */
      readonly probeUntil?: number;
    } & Outage)
);

export type HalfOpenCircuit = Extract<Circuit, { state: 'half-open' }>;

export const NEW_CIRCUIT: Circuit = { state: 'closed', generation: 0 };

// A probe can end, and an operator can reset, at any moment: these only say when to look again.
const PROBING_RECHECK_MS = 1_000;
const ISOLATED_RECHECK_MS = 30_000;

const MAX_DEADLINE_DOUBLINGS = 4;

export function close({ generation }: Circuit): Circuit {
  return { state: 'closed', generation: generation + 1 };
}

export function isolate(circuit: Circuit, wallNow: number): Circuit {
  const openedAt = circuit.state === 'closed' ? wallNow : circuit.openedAt;
  return { state: 'isolated', generation: circuit.generation + 1, openedAt };
}

/** Opens the circuit. `periodMs` is asked with the opening's number, from 1, and the last period. */
export function open(
  circuit: Circuit,
  { now, wallNow }: { now: number; wallNow: number },
  periodMs: (opening: number, previousMs?: number) => number,
): Circuit {
  const outage = 'openings' in circuit ? circuit : undefined;
  const openings = (outage?.openings ?? 0) + 1;
  const openMs = periodMs(openings, outage?.openMs);
  return {
    state: 'open',
    generation: circuit.generation + 1,
    openedAt: outage?.openedAt ?? wallNow,
    openings,
    openMs,
    until: now + openMs,
  };
}

/** Applies the passing of time, which is why the breaker needs no timer. */
export function elapse(circuit: Circuit, now: number): Circuit {
  if (circuit.state === 'isolated' && now >= (circuit.until ?? Infinity)) return close(circuit);
  if (circuit.state !== 'open' || now < circuit.until) return circuit;
  const { until, generation, ...outage } = circuit;
  return {
    ...outage,
    state: 'half-open',
    generation: generation + 1,
    successes: 0,
    overdueProbes: 0,
  };
}

/** How long to wait before asking again, and 0 when a call would be admitted now. */
export function retryAfterMs(circuit: Circuit, now: number): number {
  const msTo = (time: number): number => Math.max(0, Math.ceil(time - now));
  switch (circuit.state) {
    case 'closed':
      return 0;
    case 'open':
      return msTo(circuit.until);
    case 'half-open':
      return Math.min(msTo(circuit.probeUntil ?? now), PROBING_RECHECK_MS);
    case 'isolated':
      return Math.min(msTo(circuit.until ?? Infinity), ISOLATED_RECHECK_MS);
  }
}

/**
 * Admits a probe, in place of an overdue one if need be. Each replacement gets twice the time, so
 * that a dependency which is well but slow can still close the circuit.
 */
export function startProbe(circuit: HalfOpenCircuit, now: number, timeoutMs: number): Circuit {
  const overdueProbes = circuit.overdueProbes + (circuit.probeUntil === undefined ? 0 : 1);
  const probeUntil = now + timeoutMs * 2 ** Math.min(overdueProbes, MAX_DEADLINE_DOUBLINGS);
  return { ...circuit, generation: circuit.generation + 1, overdueProbes, probeUntil };
}

/** Frees the probe's place without a verdict on the dependency. */
export function releaseProbe(circuit: HalfOpenCircuit): Circuit {
  const { probeUntil, generation, ...rest } = circuit;
  return { ...rest, generation: generation + 1 };
}

export function passProbe(circuit: HalfOpenCircuit, successThreshold: number): Circuit {
  const successes = circuit.successes + 1;
  return successes >= successThreshold ? close(circuit) : releaseProbe({ ...circuit, successes });
}
