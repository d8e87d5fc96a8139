/** The things that `checkConfiguration` looks at. */
export type CheckName =
  | 'rights'
  | 'entity'
  | 'retry-queue'
  | 'tier'
  | 'sessions'
  | 'delivery-limit'
  | 'lifetime'
  | 'expiry'
  | 'lock'
  | 'function-timeout'
  | 'host';

/** Something that will hurt, and its cure. */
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

/** What a check has to say, before it is put under the check's name. */
export type Remark = Omit<Finding, 'check'>;
