import { HoldfastError } from '@holdfast/core';

/** What a `CircuitOpenError` says of the circuit. */
export interface CircuitOpenDetails {
  retryAfterMs: number;
  openedAt: number;
  isIsolated?: boolean;
}

/** A circuit refused a call. The call was not made. */
export class CircuitOpenError extends HoldfastError {
  override name = 'CircuitOpenError';
  /** cockatiel's markers, which its guards and our classifier look for. */
  readonly isBrokenCircuitError = true;
  declare readonly isIsolatedCircuitError?: true;
  /** The breaker's name. */
  readonly circuit: string;
  /** How long to wait before calling again. */
  readonly retryAfterMs: number;
  /** The first opening since the circuit was last closed, in epoch milliseconds. */
  readonly openedAt: number;

  constructor(circuit: string, { retryAfterMs, openedAt, isIsolated }: CircuitOpenDetails) {
    super(
      isIsolated
        ? `The circuit "${circuit}" is isolated, so the call was not made. Reset it to allow calls.`
        : `The circuit "${circuit}" is open, so the call was not made. Try again in ${retryAfterMs} ms.`,
    );
    this.circuit = circuit;
    this.retryAfterMs = retryAfterMs;
    this.openedAt = openedAt;
    if (isIsolated) this.isIsolatedCircuitError = true;
  }
}

/** In an outage every call is refused, and a stack trace would be most of the cost of each. */
export function refusalError(circuit: string, details: CircuitOpenDetails): CircuitOpenError {
  const { stackTraceLimit } = Error;
  // Unlike an assignment, this does not throw under --frozen-intrinsics.
  Reflect.set(Error, 'stackTraceLimit', 0);
  const error = new CircuitOpenError(circuit, details);
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  return error;
}
