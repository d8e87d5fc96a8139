const KEY = 'holdfast-token';

// Not a cookie, which every port of this host would get. Local storage is this origin's alone, and
// lets a second tab work. The token is worthless once the console has stopped.
export const authorization = (secret = localStorage.getItem(KEY)): Record<string, string> => ({
  Authorization: `Bearer ${secret}`,
});

async function redeem(ticket: string): Promise<string | undefined> {
  const response = await fetch('/api/token', { method: 'POST', headers: authorization(ticket) });
  return ((await response.json()) as { token?: string }).token;
}

/** Takes the launch's secret out of the address. If that fails, the first call says what to do. */
export async function signIn(): Promise<void> {
  const [, kind, secret] = /^#(token|ticket)=([\w-]+)$/.exec(location.hash) ?? [];
  if (!secret) return;
  history.replaceState(null, '', '#/');
  const token = kind === 'token' ? secret : await redeem(secret).catch(() => undefined);
  if (token) localStorage.setItem(KEY, token);
}
