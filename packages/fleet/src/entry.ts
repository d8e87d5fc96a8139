export {
  tableAlertClaims,
  tableCircuitStore,
  tableLimitStore,
  type FleetTableOptions,
  type TableAlertClaimsOptions,
  type TableCircuitStoreOptions,
  type TableLimitStoreOptions,
} from './index';
