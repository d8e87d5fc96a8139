import { useEffect, useState } from 'preact/hooks';

import {
  failureOf,
  read,
  type CallOptions,
  type Failure,
  type Input,
  type Output,
  type ReadName,
} from './api';

export interface Loading<Data> {
  /** While `isLoading`, the result so far, or the last one. */
  data?: Data;
  failure?: Failure;
  isLoading: boolean;
  /** `data` is a whole result, and not one so far. */
  isWhole?: boolean;
  reload(): void;
}

interface Options<Data> {
  /** When to call again by itself, given the last result. */
  againMs?(data: Data | undefined): number | undefined;
  /** Does not call again when a change is announced. */
  staysPut?: boolean;
}

// A slow count is repeated less often, so that an open tab does not keep Azure busy.
const REST_PER_WORK = 5;

const changes = new EventTarget();

/** Makes everything that is shown be read again. */
export const announceChange = (): void => void changes.dispatchEvent(new Event('change'));

/** Calls whenever `key` changes, and abandons a call that nobody waits for. */
export function useCall<Data>(
  key: string,
  call: (options: CallOptions<Data>) => Promise<Data>,
  { againMs, staysPut }: Options<Data> = {},
): Loading<Data> {
  type State = Omit<Loading<Data>, 'reload'> & { key: string };
  const [state, setState] = useState<State>({ key, isLoading: true });
  const [round, setRound] = useState(0);
  const reload = (): void => setRound((last) => last + 1);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    const update = (change: (last: State) => Partial<State>): void =>
      setState((last) => {
        const kept = last.key === key ? last : { key, isLoading: true };
        return signal.aborted ? last : { ...kept, ...change(kept) };
      });

    async function load(): Promise<void> {
      const startedAt = performance.now();
      let data: Data | undefined;
      try {
        // Counts that are shown whole do not drop back to zero while they are read again.
        const onPartial = (partial: Data): void =>
          update(({ isWhole }) => (isWhole ? {} : { data: partial }));
        data = await call({ signal, onPartial });
        update(() => ({ data, failure: undefined, isLoading: false, isWhole: true }));
      } catch (error) {
        update(() => ({ failure: failureOf(error), isLoading: false }));
      }
      const waitMs = againMs?.(data);
      if (waitMs === undefined || signal.aborted) return;
      const restMs = Math.max(waitMs, (performance.now() - startedAt) * REST_PER_WORK);
      // A hidden tab gets no frames, so it reads nothing until it is looked at.
      const loadIfWanted = (): void => void (signal.aborted || load());
      timer = window.setTimeout(() => requestAnimationFrame(loadIfWanted), restMs);
    }

    update(() => ({ isLoading: true }));
    void load();
    if (!staysPut) changes.addEventListener('change', reload, { signal });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [key, round]);

  return { ...(state.key === key ? state : { isLoading: true }), reload };
}

export function useRead<Name extends ReadName>(
  name: Name,
  input: Input<Name>,
  options?: Options<Output<Name>>,
): Loading<Output<Name>> {
  return useCall(JSON.stringify([name, input]), (call) => read(name, input, call), options);
}
