import type { Family } from '../family';
import { fetchCauses, fetchFailures, undiciCodes } from './fetch';
import { httpRateLimits, httpStatuses } from './http';
import { failedConnects, systemCodes } from './network';
import { policyErrors, unknownOutcome } from './policies';
import { aborts, languageErrors } from './runtime';

/** The first family that knows an error speaks for it, so the particular go before the general. */
export const FAMILIES: readonly Family[] = [
  unknownOutcome,
  policyErrors,
  aborts,
  httpRateLimits,
  httpStatuses,
  failedConnects,
  systemCodes,
  undiciCodes,
  fetchCauses,
  fetchFailures,
  languageErrors,
];
