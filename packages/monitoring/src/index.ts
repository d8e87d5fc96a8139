export { holdfastCommand } from './commands';
export { CauseCounter, foldCause } from './incidents/causes';
export type { Finding } from './incidents/incident';
export { alertRules, type AlertOptions } from './incidents/options';
export { incidentReporter, type IncidentReporter } from './incidents/reporter';
