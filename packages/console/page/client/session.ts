import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

import type { Intent } from '../../src/jobs/plan';
import type { Output } from './api';

export type Job = Output<'jobs'>[number];

/** What every screen may need of the console as a whole. */
export interface Session extends Output<'session'> {
  jobs: Job[] | undefined;
  isReadingJobs: boolean;
  /** The console does not answer, or no longer takes the token. The page says so at its top. */
  isCutOff: boolean;
  /** Opens the preview of an action. */
  propose(intent: Intent): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => useContext(SessionContext) as Session;
