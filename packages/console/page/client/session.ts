import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

import type { Intent } from '../../src/jobs/plan';
import type { Output } from './api';

export type Job = Output<'jobs'>[number];

/** What every screen may need of the console as a whole. */
export interface Session extends Output<'session'> {
  jobs: Job[] | undefined;
  isReadingJobs: boolean;
  /** Opens the preview of an action. */
  propose(intent: Intent): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => useContext(SessionContext) as Session;
