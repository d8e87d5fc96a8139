export interface Azurite {
  /** Serves both Table Storage and Storage Queues. */
  connectionString: string;
  close(): Promise<void>;
}

/** Starts Azurite in memory on free loopback ports, with telemetry off and a made-up account. */
export function startAzurite(): Promise<Azurite>;
