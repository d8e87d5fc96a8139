import { checkOptions, is } from '@holdfast/core';
import { previewEdit, type EditPreview } from '@holdfast/dlq-archiver';

import type { Intent, PlanContext } from '../jobs/plan';
import { need } from './backend';
import { maskedDiff } from './message';

export type Edit = Pick<Intent, 'selection' | 'patch' | 'body'>;

const MAX_DIFFS = 3;

/** What the edit does to the first few records. The replay's preview counts them all. */
export async function diffsOf(
  edit: Edit,
  { backend, selector, signal }: PlanContext,
): Promise<EditPreview[]> {
  checkOptions('The edit', edit, {
    selection: is.required(is.object),
    patch: is.text,
    body: is.text,
  });
  const { selection, ...change } = edit;
  const options = {
    archive: need(backend, 'archive'),
    filter: selector.inArchive(selection),
    signal,
  };
  const previews: EditPreview[] = [];
  for await (const { diff, ...rest } of previewEdit({ ...options, ...change, onUnreadable() {} }))
    if (previews.push({ ...rest, diff: diff && maskedDiff(diff) }) === MAX_DIFFS) break;
  return previews;
}
