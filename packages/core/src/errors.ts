/** The base of every error that holdfast throws. */
export class HoldfastError extends Error {
  override name = 'HoldfastError';
}

/** An option that breaks its rule. The message names the option, the rule and the value. */
export class OptionError extends HoldfastError {
  override name = 'OptionError';
}
