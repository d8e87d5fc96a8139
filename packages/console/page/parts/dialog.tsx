import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

import type { Submission } from '../client/use-submit';
import { Failed } from './states';

interface DialogProps {
  title: string;
  /** The label of the button that does it. Without one, there is nothing to do. */
  confirm?: string;
  isDangerous?: boolean;
  submission: Submission;
  onClose(): void;
  children: ComponentChildren;
}

/** A question before a change. The browser keeps the focus inside it, and closes it on Escape. */
export function Dialog(props: DialogProps): VNode {
  const { title, confirm, isDangerous, submission, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The `close` event comes a frame later, when it could dismiss the next dialog. So it is not used.
  function close(): void {
    dialog.current?.close();
    onClose();
  }
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onCancel={close}>
      <form
        class="stack"
        onSubmit={(event) => (confirm ? submission.submit(event) : event.preventDefault())}
      >
        {/* The focus starts here, so that a stray Enter confirms nothing. */}
        <h2 id={titleId} tabIndex={-1} autofocus aria-live="polite">
          {title}
        </h2>
        {children}
        {submission.failure && <Failed failure={submission.failure} />}
        <div class="row buttons">
          <button type="button" onClick={close}>
            Close
          </button>
          {confirm && (
            <button class={isDangerous ? 'danger' : 'primary'} disabled={submission.isBusy}>
              {confirm}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
