import { useEffect, useState } from 'preact/hooks';

import { queryOf } from './api';

export type Screen =
  | ''
  | 'archive'
  | 'queue'
  | 'retries'
  | 'record'
  | 'dead-letter'
  | 'retry'
  | 'edit'
  | 'runs'
  | 'run'
  | 'outcome'
  | 'job';

export type Params = Record<string, string | undefined>;

/** A view's address is in the fragment, which a browser sends to no server. */
export interface Route {
  screen: string;
  params: Params;
}

export const addressOf = (screen: Screen, params?: object): string =>
  `#/${screen}${queryOf(params)}`;

export function go(screen: Screen, params?: object): void {
  location.hash = addressOf(screen, params);
}

function currentRoute(): Route {
  const [, screen = '', query] = /^#\/([^?]*)(.*)$/.exec(location.hash) ?? [];
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
