/** The things that `checkConfiguration` looks at. */
export type CheckName =
  | 'rights'
  | 'scaling'
  | 'entity'
  | 'retry-queue'
  | 'tier'
  | 'sessions'
  | 'partitions'
  | 'delivery-limit'
  | 'lifetime'
  | 'expiry'
  | 'lock'
  | 'function-timeout'
  | 'host';

/** A problem in the configuration, and its fix. */
export interface Finding {
  check: CheckName;
  /** An `error` stops the app or costs messages; a `warning` does so only under some conditions. */
  severity: 'error' | 'warning';
  /** An entity's path, `namespace` or `host.json`. */
  subject: string;
  problem: string;
  fix: string;
  /** An Azure CLI command that applies the fix, if there is one. */
  command?: string;
}

/** A finding as a check returns it, without the check's name. */
export type CheckFinding = Omit<Finding, 'check'>;
