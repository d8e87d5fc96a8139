export type { CircuitState } from './machine/circuit';
export { circuitBreaker, type CircuitBreaker, type CircuitBreakerOptions } from './circuit-breaker';
export { CircuitOpenError } from './errors';
export {
  stateAt,
  type CircuitRecord,
  type CircuitStore,
  type StoredCircuit,
  type StoredCircuits,
} from './shared/store';
export type { FailureRateOptions } from './trip/options';
