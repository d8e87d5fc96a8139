import type { Claims } from '../access';
import type { BrokerState } from '../state';

/** The broker as one connection sees it. */
export interface Client extends BrokerState {
  readonly claims: Claims;
}
