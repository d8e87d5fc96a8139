export {
  tableAlertClaims,
  tableCircuitStore,
  type FleetTableOptions,
  type TableAlertClaimsOptions,
  type TableCircuitStoreOptions,
} from './index';
