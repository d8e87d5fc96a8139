import type { Call } from '../server/server';

export const PAGE_SIZE = 50;
const MAX_PROBLEMS = 20;

/** One page of a list. */
export interface Listing<Item> {
  items: Item[];
  /** The cursor of the page after this one, if there is one. */
  next?: string;
  /** Why items were skipped. */
  problems: string[];
}

export function addProblem(problems: string[], problem: string): void {
  if (problems.length < MAX_PROBLEMS && !problems.includes(problem)) problems.push(problem);
}

/** Reads no further than the page needs, and shows each item as it is found. */
export async function pageOf<Item>(
  list: (onProblem: (problem: string) => void) => AsyncIterable<Item>,
  cursorOf: (item: Item) => string,
  { partial }: Call<Listing<Item>>,
): Promise<Listing<Item>> {
  const page: Listing<Item> = { items: [], problems: [] };
  for await (const item of list((problem) => addProblem(page.problems, problem))) {
    if (page.items.length === PAGE_SIZE)
      return { ...page, next: cursorOf(page.items.at(-1) as Item) };
    page.items.push(item);
    partial(page);
  }
  return page;
}
