export { tableAlertClaims, type FleetTableOptions, type TableAlertClaimsOptions } from './index';
