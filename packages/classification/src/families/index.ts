import type { Family } from '../family';
import { aws } from './aws';
import { azureIdentity, azureStorage } from './azure';
import { cosmos } from './cosmos';
import { errorCodesAlone } from './error-codes';
import { fetchCauses, fetchFailures, spentRequests, undiciCodes, unsetUrls } from './fetch';
import { grpcDetails, grpcStatuses } from './grpc';
import { httpStatuses, httpStatusesElsewhere } from './http';
import { httpClientCodes, httpClientWrappers } from './http-clients';
import { mongoCodes, mongoLabels, mongoNames } from './mongodb';
import { failedConnects, systemCodes } from './network';
import { policyErrors, unknownOutcome } from './policies';
import { pgMessages } from './postgres';
import { prisma } from './prisma';
import { ioredisMessages, redisReplies } from './redis';
import { aborts, anyError, languageErrors } from './runtime';
import { serviceBus } from './service-bus';
import { smtpLimits, smtpReplies } from './smtp';
import { sqlServerCodes, sqlServerLogins, sqlServerNumbers, sqlServerSockets } from './sql-server';
import { sqlStates } from './sql-state';
import { validation } from './validation';

/** The first family that knows an error speaks for it, so the order matters. */
export const FAMILIES: readonly Family[] = [
  unknownOutcome,
  policyErrors,

  // Services that mean something of their own by a status.
  serviceBus,
  azureStorage,
  azureIdentity,
  cosmos,
  aws,

  // A status outranks a client's code: axios calls a 429 ERR_BAD_REQUEST.
  httpStatuses,

  // MongoDB repeats a failed connect's message, though the driver may have sent an earlier try.
  mongoLabels,
  mongoCodes,
  mongoNames,

  // The commonest failures, so as early as they can be.
  failedConnects,
  systemCodes,

  grpcDetails,
  grpcStatuses,
  sqlStates,
  pgMessages,
  sqlServerNumbers,
  sqlServerLogins,
  sqlServerCodes,
  redisReplies,
  ioredisMessages,
  prisma,
  smtpLimits,
  smtpReplies,
  validation,

  aborts,
  undiciCodes,
  httpClientCodes,
  fetchCauses,
  spentRequests,
  unsetUrls,
  httpStatusesElsewhere,

  // Weak evidence, which a recognised cause overrules.
  fetchFailures,
  httpClientWrappers,
  sqlServerSockets,
  languageErrors,
  errorCodesAlone,
  anyError,
];
