/** What clients have done since the local broker started. Refused operations are not counted. */
export interface BrokerStats {
  /** Send and schedule calls. A batch is one. */
  sendTransfers: number;
  /** The messages in those calls, duplicates included. */
  messagesSent: number;
  deliveries: number;
  completed: number;
  abandoned: number;
  deferred: number;
  /** By a client: the broker's own dead letters show only in `counts`. */
  deadLettered: number;
  /** Handed back unprocessed, which the SDK does with a message that it no longer waits for. */
  released: number;
  /** Of message locks and session locks. */
  renewals: number;
  peeks: number;
  connectionsOpened: number;
  connectionsOpen: number;
}

export const emptyStats = (): BrokerStats => ({
  sendTransfers: 0,
  messagesSent: 0,
  deliveries: 0,
  completed: 0,
  abandoned: 0,
  deferred: 0,
  deadLettered: 0,
  released: 0,
  renewals: 0,
  peeks: 0,
  connectionsOpened: 0,
  connectionsOpen: 0,
});
