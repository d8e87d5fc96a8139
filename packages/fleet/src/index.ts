export { tableAlertClaims, type TableAlertClaimsOptions } from './alert-claims';
export { CircuitAdmin, type CircuitControls, type CircuitStatus } from './circuit-admin';
export { tableCircuitStore, type TableCircuitStoreOptions } from './circuit-store';
export { tableLimitStore, type TableLimitStoreOptions } from './limits/limit-store';
export { memoryCircuits } from './memory-circuits';
export type { FleetTableOptions } from './rows';
