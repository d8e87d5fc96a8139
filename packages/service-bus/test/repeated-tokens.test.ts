import { withoutRepeatedTokens } from '../src/sdk/repeated-tokens';

test('a token is sent again unless this link has just accepted it for this audience', async () => {
  let link = {};
  const send = jest.fn(async (_audience, token) => {
    if (token === 'bad') throw new Error('Refused');
  });
  const put = withoutRepeatedTokens(send, () => link);
  const now = jest.spyOn(performance, 'now').mockReturnValue(0);
  const isSent = async (audience, token) => {
    send.mockClear();
    await put(audience, token).catch(() => {});
    return send.mock.calls.length === 1;
  };

  expect([await isSent('a', 'one'), await isSent('a', 'one')]).toEqual([true, false]);
  expect([await isSent('a', 'two'), await isSent('b', 'two')]).toEqual([true, true]);
  expect([await isSent('b', 'bad'), await isSent('b', 'bad')]).toEqual([true, true]);
  link = {};
  expect([await isSent('b', 'two'), await isSent('b', 'two')]).toEqual([true, false]);
  now.mockReturnValue(1_001);
  expect(await isSent('b', 'two')).toBe(true);
  now.mockRestore();
});
