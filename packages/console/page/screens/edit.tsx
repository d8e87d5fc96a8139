import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import type { Edit } from '../../src/api/diffs';
import { Act } from '../actions/act';
import { post, type Output } from '../client/api';
import { addressOf, type Params } from '../client/route';
import { selectionIn, type Selection } from '../client/selection';
import { useCall, useRead } from '../client/use-call';
import { causeText } from '../parts/cause';
import { Diff } from '../parts/diff';
import { PRIVATE } from '../parts/field';
import { Card, Page } from '../parts/layout';
import { Empty, Loaded, Notice } from '../parts/states';
import { printableLines } from '../parts/text';
import { Chips } from './source/filters';

const TYPING_PAUSE_MS = 300;

/** The text, once its writer has paused. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Replay is offered only beside the diff of the very text that it would send. */
function Diffs({ edit, isCurrent }: { edit: Edit; isCurrent: boolean }): VNode {
  const diffs = useCall<Output<'diffs'>>(JSON.stringify(edit), (call) => post('diffs', edit, call));
  if (diffs.failure?.kind === 'invalid' && edit.patch)
    return <Notice tone="warn">A patch must be a JSON object, and this is not one yet.</Notice>;
  return (
    <Loaded from={diffs} what="the messages">
      {(previews) => (
        <div class="stack">
          {isCurrent && previews.some(({ diff }) => diff || edit.patch) && (
            <div class="row">
              <Act action="replay" {...edit} isPrimary>
                Replay with this edit
              </Act>
              <span class="muted">You see the count before anything is sent.</span>
            </div>
          )}
          {previews.length === 0 && (
            <Empty title="No message matches.">Go back, and choose others.</Empty>
          )}
          {previews.map(({ id, messageId, diff, problem }) => (
            <div key={id}>
              <h3>{printableLines(messageId)}</h3>
              {diff ? (
                <Diff lines={diff} label={`What changes in ${messageId}`} />
              ) : (
                <Notice tone="warn">{printableLines(problem ?? '')}</Notice>
              )}
            </div>
          ))}
          {previews
            .filter(({ caution }) => caution)
            .slice(0, 1)
            .map(({ id, caution }) => (
              <Notice key={id} tone="warn">
                {caution}
              </Notice>
            ))}
        </div>
      )}
    </Loaded>
  );
}

interface EditorProps {
  selection: Selection;
  kind: 'patch' | 'body';
  original: string;
  children: ComponentChildren;
}

const draftKeyOf = (selection: Selection): string => JSON.stringify(selection.id ?? selection);

/** Begins with the draft that the console has kept, if there is one. */
function Editor(props: EditorProps): VNode {
  // Dropping a filter changes the selection, and must not replace what is being typed.
  const [key] = useState(draftKeyOf(props.selection));
  const draft = useCall<Output<'draft'>>(key, (call) => post('draft', { key }, call), {
    staysPut: true,
  });
  return (
    <Loaded from={draft} what="your draft">
      {({ text = props.original }) => <DraftEditor {...props} draft={text} />}
    </Loaded>
  );
}

function DraftEditor({
  selection,
  kind,
  original,
  draft,
  children,
}: EditorProps & { draft: string }): VNode {
  const [text, setText] = useState(draft);
  const settled = useSettled(text);
  const key = draftKeyOf(selection);
  useEffect(() => {
    // If this fails, so does the diff, which says why.
    post('keepDraft', { key, text: settled === original ? undefined : settled }).catch(() => {});
  }, [key, settled]);
  const label = kind === 'patch' ? 'JSON merge patch' : 'Body';
  return (
    <div class="columns even">
      <Card title={label}>
        <div class="stack">
          <textarea
            {...PRIVATE}
            aria-label={label}
            rows={kind === 'patch' ? 8 : 22}
            placeholder={kind === 'patch' ? '{ "currency": "EUR" }' : undefined}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <p class="muted">{children} The original stays in the archive.</p>
          <div class="row">
            <button disabled={text === original} onClick={() => setText(original)}>
              Undo all changes
            </button>
          </div>
        </div>
      </Card>
      <Card title="What changes" aside={kind === 'patch' && 'In the first few that match'}>
        {settled === original || settled.trim() === '' ? (
          <Empty title="Nothing yet.">The diff appears here as you type.</Empty>
        ) : (
          <Diffs edit={{ selection, [kind]: settled }} isCurrent={settled === text} />
        )}
      </Card>
    </div>
  );
}

function EditOne({ id, selection }: { id: string; selection: Selection }): VNode {
  const body = useCall<Output<'editableText'>>(id, (call) => post('editableText', { id }, call), {
    staysPut: true,
  });
  return (
    <Page
      title="Edit a message"
      tab="Edit"
      back={{ label: 'Message', address: addressOf('record', { id }) }}
    >
      <Loaded from={body} what="the body">
        {({ text }) => (
          <Editor selection={selection} kind="body" original={text}>
            This is the body as its handler gets it.
          </Editor>
        )}
      </Loaded>
    </Page>
  );
}

function EditMany({ selection }: { selection: Selection }): VNode {
  const first = useRead('records', selection).data?.items[0];
  return (
    <Page
      title={`Edit messages of ${selection.source ?? 'every source'}`}
      tab="Edit"
      back={{ label: 'Archive', address: addressOf('archive', selection) }}
    >
      <Chips
        screen="edit"
        selection={selection}
        causeLabel={first && causeText({ reason: first.reason, error: first.description })}
      />
      <Editor selection={selection} kind="patch" original="">
        Each field that you name is set in every body that matches, and null removes one. All else
        stays exactly as it is.
      </Editor>
    </Page>
  );
}

export function EditScreen({ params }: { params: Params }): VNode {
  const selection = selectionIn(params);
  return selection.id ? (
    <EditOne id={selection.id} selection={selection} />
  ) : (
    <EditMany selection={selection} />
  );
}
