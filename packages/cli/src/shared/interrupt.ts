import { EXIT } from './exit';
import { tell } from './output';

/** Aborts on Ctrl-C or SIGTERM, so that a command can finish what it holds. A second one ends the process. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => {
    if (controller.signal.aborted) process.exit(EXIT.interrupted);
    tell('Stopping. Press Ctrl-C again to quit at once.');
    controller.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return controller.signal;
}
