import type { Faults } from './faults';
import type { BrokerStats } from './stats';
import type { Namespace } from './store/namespace';

/** What every connection to one broker shares. */
export interface BrokerState {
  readonly namespace: Namespace;
  readonly faults: Faults;
  readonly stats: BrokerStats;
  readonly lostSessions: 'lapse' | 'release';
}
