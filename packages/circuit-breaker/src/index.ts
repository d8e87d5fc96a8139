export type { CircuitState } from './circuit';
export { circuitBreaker, type CircuitBreaker, type CircuitBreakerOptions } from './circuit-breaker';
export { CircuitOpenError } from './errors';
export { Judge, judgeRules, type JudgeOptions } from './judge';
export { stateAt, type CircuitRecord, type CircuitStore, type StoredCircuit } from './store';
export type { FailureRateOptions } from './trip-options';
