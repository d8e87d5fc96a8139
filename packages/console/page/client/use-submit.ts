import { useState } from 'preact/hooks';

import { failureOf, type Failure } from './api';

export interface Submission {
  isBusy: boolean;
  failure?: Failure;
  submit(event: Event): void;
}

/** Runs `work` for a form or a button, one at a time, and keeps its failure. */
export function useSubmit(work: () => Promise<unknown>): Submission {
  const [state, setState] = useState<Omit<Submission, 'submit'>>({ isBusy: false });
  function submit(event: Event): void {
    event.preventDefault();
    if (state.isBusy) return;
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, failure: failureOf(error) }),
    );
  }
  return { ...state, submit };
}
