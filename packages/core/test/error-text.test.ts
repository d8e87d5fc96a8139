import {
  describeError,
  errorLine,
  maskSecrets,
  safeText,
  truncate,
  withMessage,
} from '@holdfast/core';
import { fc } from '@holdfast/test-support';

const key = fc
  .uint8Array({ minLength: 32, maxLength: 32 })
  .map((bytes) => `k7${Buffer.from(bytes).toString('base64')}`);
const urlSafe = (secret) => secret.replace(/[+/=]/g, 'x');

const CARRIERS = {
  'a Service Bus connection string': (secret) =>
    `Endpoint=sb://a.example/;SharedAccessKeyName=root;SharedAccessKey=${secret};EntityPath=q`,
  'a storage connection string': (secret) => `AccountName=a;AccountKey=${secret};`,
  'a SQL connection string': (secret) => `Server=db;Password={${secret}};`,
  'a SQL password with punctuation': (secret) => `Server=db;Password=a&b c'${secret};Encrypt=true`,
  'a quoted password': (secret) => `pwd = "two ${secret}"`,
  'a SAS URL': (secret) => `https://a.example/q?sv=1&sig=${encodeURIComponent(secret)}&se=2`,
  'a SAS token': (secret) => `SharedAccessSignature sr=a&sig=${encodeURIComponent(secret)}`,
  'a function key': (secret) => `https://a.example/api/f?code=${secret}`,
  'a URL with a password': (secret) => `postgres://app:${urlSafe(secret)}@db/orders`,
  'a bearer token': (secret) => `Bearer ${secret}`,
  'an authorization header': (secret) => `Authorization: Custom ${secret}`,
  'a cookie': (secret) => `set-cookie: session=${secret}`,
  'an API key header': (secret) => `x-api-key: ${secret}`,
  JSON: (secret) => JSON.stringify({ client_secret: secret }),
  'JSON inside JSON': (secret) => JSON.stringify(JSON.stringify({ accessToken: secret })),
  'an inspected object': (secret) => `{ apiKey: '${secret}' }`,
  'a Slack webhook': (secret) => `https://hooks.slack.com/services/T0/B0/${urlSafe(secret)}`,
  'an older Teams webhook': (secret) =>
    `https://a.webhook.office.com/webhookb2/1@2/${urlSafe(secret)}`,
  'a line of YAML': (secret) => `password: ${secret}`,
  'a token header': (secret) => `X-Auth-Token: ${secret}`,
  'a header without a space': (secret) => `Ocp-Apim-Subscription-Key:${secret}`,
  'the options of a mailer': (secret) => `{ user: 'a', pass: '${secret}' }`,
  'an environment variable': (secret) => `DB_PASS=${secret}`,
  'JSON without quotes': (secret) => `{"passphrase":${secret},"a":1}`,
  XML: (secret) => `<UserPassword>${secret}</UserPassword>`,
  'a command line': (secret) => `mysql --password ${secret} orders`,
  'a Stripe key': (secret) => `Invalid API Key provided: sk_live_${urlSafe(secret)}`,
  'a GitHub token': (secret) => `ghp_${urlSafe(secret)}`,
  'a URL password with a slash': (secret) => `postgres://app:a/b@${secret}@db/orders`,
  'a web password with a slash': (secret) => `https://app:x/${secret}@a.example/`,
  'a password that starts like a port': (secret) => `amqp://app:12/${secret}@bus`,
  'JSON, after an escaped quote': (secret) => JSON.stringify({ password: `a"${secret}` }),
  'JSON, after an apostrophe': (secret) => JSON.stringify({ password: `a'${secret}` }),
  'JSON within JSON within JSON': (secret) =>
    JSON.stringify(JSON.stringify(JSON.stringify({ password: secret }))),
  'single quotes, after a double one': (secret) => `{ pass: 'a"${secret}' }`,
  'a connection string, after a doubled quote': (secret) => `Server=a;Password="a""${secret}";`,
  'an encoded connection string': (secret) => encodeURIComponent(`SharedAccessKey=${secret}`),
  'a PHP array': (secret) => `['password' => '${secret}']`,
  'a Ruby hash': (secret) => `{:password=>"${secret}"}`,
  'a sentence': (secret) => `Invalid API key: ${secret}`,
  'a URL whose user has an @': (secret) => `postgres://app@server:${secret}@db/orders`,
  'a private key': (secret) =>
    `-----BEGIN RSA PRIVATE KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----`,
  'a credential': (secret) => `user=a credential=${secret}`,
  'credentials in JSON': (secret) => JSON.stringify({ credentials: secret }),
  'a credential after a colon': (secret) => `credential: ${secret}, user: a`,
  'aligned columns': (secret) => `Password        :        ${secret}`,
  'aligned settings': (secret) => `password        =        ${secret}`,
  brackets: (secret) => `password: [${secret}]`,
  'a password that starts with a bracket': (secret) => `password: [a]${secret}`,
  'a password that starts with a brace': (secret) => `password: {a}${secret}`,
  "Go's headers": (secret) => `map[X-Api-Key:[a ${secret}]]`,
  'a list in JSON': (secret) => JSON.stringify({ token: ['a]', secret] }, null, 8),
  'a list in JSON inside JSON': (secret) => JSON.stringify(JSON.stringify({ token: [secret] })),
  'a list after an equals sign': (secret) => `token=[a, ${secret}]`,
  "Node's cookies": (secret) => JSON.stringify({ 'set-cookie': [`id=${secret}; Path=/`] }),
  'the next line': (secret) => `password:\n${secret}`,
  'the next line, indented': (secret) => `password =\r\n        ${secret}`,
  'the next line, in quotes': (secret) => `"password":\n        "a ${secret}"`,
  'the next line, inside JSON': (secret) => JSON.stringify(`password:\n  ${secret}`),
  'the next line of a header': (secret) => `Authorization:\n        Custom ${secret}`,
  'the next line of XML': (secret) => `<Password>\n  ${secret}\n</Password>`,
  'the next line of a command': (secret) => `mysql --password \\\n  ${secret}`,
  'a YAML block': (secret) => `password: |-\n  two words\n  ${secret}`,
  'a YAML list': (secret) => `token:\n  - a1\n  - ${secret}`,
  'a JWT': (secret) => `eyJhbGciOiJIUzI1NiJ9.e30.${urlSafe(secret)}`,
};

// Any eight characters of a secret, in whichever spelling it was carried.
const leaks = (text, secret) =>
  [secret, urlSafe(secret), encodeURIComponent(secret)].some((spelling) =>
    [...spelling.slice(7)].some((_, start) => text.includes(spelling.slice(start, start + 8))),
  );

describe('maskSecrets', () => {
  it.each(Object.entries(CARRIERS))('hides the secret in %s, wherever it is cut', (_, carrier) => {
    fc.assert(
      fc.property(key, fc.lorem(), fc.integer({ min: 1, max: 200 }), (secret, words, length) => {
        const text = `${words} ${carrier(secret)}\n${words}`;
        expect(leaks(text, secret)).toBe(true);
        expect(leaks(maskSecrets(text), secret)).toBe(false);
        expect(leaks(safeText(text, length), secret)).toBe(false);
        expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text));
      }),
      { seed: 12, numRuns: 40 },
    );
  });

  it.each([
    'Request failed with status code 503',
    'Basic authentication is not supported',
    'Bearer token is missing',
    'The token has expired',
    "Unexpected token '<' in JSON",
    'SharedAccessKeyName=RootManageSharedAccessKey',
    'connect ECONNREFUSED 127.0.0.1:443',
    'GET https://api.example:8443/orders?page=2 was sent by ops@example.org',
    'Duplicate key: order-17',
    'GET https://api.example:8443/users/ann@example.org',
    'Unexpected token: }',
    'ExpiredToken: The token has expired',
    'Tried to bypass: the cache, by compass=north',
    'at Shop.Send(CancellationToken cancellationToken) in Token.cs:line 4',
    'The task-runner-of-the-night-shift read npm_config_registry_of_the_project',
    '{"token":{"kind":"card"}}',
    '{"token":[{"kind":"card"}],"secret":[]}',
    '{ token: { kind: 1 } }',
    '{"errors":{"password":["is too short"],"token":["The token field is required."]}}',
    'Unexpected token: [ at line 4',
    'ManagedIdentityCredential: Authentication failed.',
    'Invalid credentials: the account is locked',
    'Set Bus__credential=managedidentity',
    'Error: Could not get a token:\n    at refresh (auth.js:4:2)',
    'Could not get a token:\nAADSTS700016: No such application',
    'Could not get a token:\n401 Unauthorized',
    'Could not get a token:\n - The server is busy',
    'secret:\n  name: orders',
    '<Token>\n  <Kind>card</Kind>\n</Token>',
  ])('leaves %j alone', (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  it.each([
    ['password: [x], user: a', 'password: ***, user: a'],
    ['password:\n  x\nuser: a', 'password:\n  ***\nuser: a'],
    ['db:\n  password: |\n    x\n  user: a', 'db:\n  password: ***\n  user: a'],
    ['credential=x&user=a', 'credential=***&user=a'],
  ])('hides no more than the value in %j', (text, masked) => {
    expect(maskSecrets(text)).toBe(masked);
  });

  it('hides a token of plain letters where the header says that it is one', () => {
    expect(maskSecrets('Authorization: Bearer opensesame')).toBe('Authorization: Bearer ***');
  });

  // Linear patterns need milliseconds of CPU for a megabyte, and a quadratic one needs minutes.
  it.each([
    'a',
    ' ',
    'Bearer ',
    'Bearer a',
    'Basic a=',
    'authorization:',
    'password="',
    'password={',
    ';pwd=',
    'token',
    'token ',
    'secret:"',
    '://',
    '://a:',
    '?sig',
    'eyJ',
    'token:',
    'token:,',
    'token:"\\',
    'token=""',
    'token="\\"',
    'token:\\',
    '://a@',
    '-----BEGIN PRIVATE KEY-----',
    'pass: ',
    '<token>',
    '<',
    '--',
    '--token ',
    'sk_live_',
    'sk-',
    'https://a:1/',
    'eyJ-',
    'hooks.slack.com/',
    'token=',
    'token:[',
    'token:["',
    'token:["a ',
    'token:{',
    'token:\n',
    'token:\na',
    'token:\\n',
    'token:|\n',
    'token:\n- ',
    'credential:',
    'credential:a',
    'credential:a.',
  ])('takes linear time over a megabyte of %j', (unit) => {
    const before = process.cpuUsage();
    maskSecrets(unit.repeat(1e6 / unit.length));
    for (const filler of [' ', '\n', 'a']) maskSecrets(unit + filler.repeat(1e6));
    expect(process.cpuUsage(before).user).toBeLessThan(5_000_000);
  });
});

describe('truncate', () => {
  it('keeps within the length and never splits a character', () => {
    const texts = fc.string({ unit: 'grapheme', maxLength: 40 });
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 60 }), (text, length) => {
        const cut = truncate(text, length);
        expect(cut.length).toBeLessThanOrEqual(length);
        expect(cut.isWellFormed()).toBe(true);
        expect(cut === text).toBe(text.length <= length);
      }),
      { seed: 13, numRuns: 500 },
    );
  });
});

describe('describeError', () => {
  it('keeps the type, code, status and causes, and no other field', () => {
    class PaymentError extends Error {}
    const cause = Object.assign(new Error('connect failed'), { code: 'ECONNREFUSED' });
    const error = Object.assign(new PaymentError('no charge', { cause }), {
      statusCode: 503,
      request: { headers: { authorization: 'x' } },
    });
    expect(describeError(error)).toEqual({
      type: 'PaymentError',
      message: 'no charge',
      status: 503,
      stack: expect.stringContaining('error-text.test.ts'),
      cause: { type: 'Error', message: 'connect failed', code: 'ECONNREFUSED' },
    });
    expect(errorLine(describeError(error))).toBe(
      'PaymentError: no charge; caused by Error: connect failed',
    );
  });

  it('takes the last of several errors for the cause', () => {
    const error = new AggregateError([new Error('first'), new RangeError('last')]);
    expect(errorLine(describeError(error))).toBe('AggregateError; caused by RangeError: last');
  });

  it('does not repeat a cause that the message quotes', () => {
    const error = new Error('Check it. (RangeError: late)', { cause: new RangeError('late') });
    expect(errorLine(describeError(error))).toBe('Error: Check it. (RangeError: late)');
  });

  it('passes on no error with an empty message', () => {
    const last = new RangeError('last');
    expect(withMessage(new AggregateError([new Error('first'), last]))).toBe(last);
    const refused = Object.assign(new Error(''), { code: 'ECONNREFUSED' });
    expect(withMessage(refused)).toMatchObject({ message: 'ECONNREFUSED', code: 'ECONNREFUSED' });
    for (const other of [new AggregateError([last], 'all failed'), undefined, 'text'])
      expect(withMessage(other)).toBe(other);
  });

  it('masks the message, the stack and the causes', () => {
    const error = new Error('password=s3cr3t', { cause: 'token=s3cr3t' });
    expect(JSON.stringify(describeError(error))).not.toContain('s3cr3t');
  });

  it('bounds a huge error that causes itself', () => {
    const error = new Error('x'.repeat(1e6));
    error.cause = error;
    expect(JSON.stringify(describeError(error)).length).toBeLessThan(15_000);
  });

  it('survives a value that cannot be read', () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    expect(describeError(proxy)).toEqual({
      type: 'Error',
      message: 'The error could not be read.',
    });
  });

  it('describes any thrown value as plain JSON', () => {
    const key = fc.constantFrom('name', 'message', 'code', 'cause', 'errors', 'constructor');
    fc.assert(
      fc.property(fc.anything({ key, withBigInt: true, withNullPrototype: true }), (thrown) => {
        expect(JSON.parse(JSON.stringify(describeError(thrown)))).toMatchObject({
          type: expect.any(String),
          message: expect.any(String),
        });
      }),
      { seed: 14, numRuns: 1_000 },
    );
  });
});
