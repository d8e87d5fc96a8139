import type { Azurite } from './azurite';

/** Starts Azurite's queue service alone, inside this process, so that it follows virtual time. */
export function startAzuriteQueues(): Promise<Azurite>;
