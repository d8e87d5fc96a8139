export { delaySequence, toBackoff } from './adapters';
export { isBackoff, type Backoff, type BackoffOption } from './backoff';
export {
  constant,
  exponential,
  linear,
  steps,
  type ConstantOptions,
  type ExponentialOptions,
  type LinearOptions,
  type PortableBackoff,
  type StepsOptions,
} from './curves';
export type { Jitter } from './jitter';
