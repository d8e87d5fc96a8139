export { tableAlertClaims, type TableAlertClaimsOptions } from './alert-claims';
export type { FleetTableOptions } from './rows';
