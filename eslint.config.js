const js = require('@eslint/js');
const globals = require('globals');
const typescript = require('typescript-eslint');

const { dependencies, peerDependencies } = require('./package.json');

// A dependency is loaded on first use, so that a cold start pays only for what it runs.
const loadedOnFirstUse = Object.keys({ ...dependencies, ...peerDependencies });

// These take their time and randomness from a Runtime, so that their tests need no real sleeps.
const foldersOnARuntime = [
  'packages/recovery/src',
  'packages/service-bus/src/copies',
  'packages/service-bus/src/sessions',
  'packages/service-bus/src/worker',
  'packages/functions/src/triggers',
  'packages/dlq-archiver/src/drain',
  'packages/dlq-archiver/src/replay',
  'packages/dlq-archiver/src/transports',
  'packages/storage-queue/src',
];

const realTimeOrRandomness = [
  'MemberExpression[object.name="Date"][property.name="now"]',
  'NewExpression[callee.name="Date"][arguments.length=0]',
  'MemberExpression[object.name="performance"][property.name="now"]',
  'MemberExpression[object.name="Math"][property.name="random"]',
  'MemberExpression[object.name="AbortSignal"][property.name="timeout"]',
  'CallExpression[callee.name=/^set(Timeout|Interval)$/]',
  'ImportSpecifier[imported.name=/^(set(Timeout|Interval)|systemClock|backgroundClock)$/]',
  // Without a clock, these use the system's.
  'CallExpression[callee.name=/^(sleep|waitUnless|waitAtMost)$/][arguments.length<3]',
  'CallExpression[callee.name="timeout"] > ObjectExpression:not(:has(Property[key.name="clock"]))',
  'NewExpression[callee.name="TroubleLog"][arguments.length=0]',
];

module.exports = typescript.config(
  { ignores: ['**/dist/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: {
      '@typescript-eslint/no-require-imports': ['error', { allow: loadedOnFirstUse }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { ignoreRestSiblings: true, argsIgnorePattern: '^_' },
      ],
    },
  },
  {
    files: ['packages/*/src/**/*.ts', 'packages/console/page/**/*.{ts,tsx}'],
    languageOptions: {
      parserOptions: {
        project: ['./tsconfig.json', './packages/console/page/tsconfig.json'],
        tsconfigRootDir: __dirname,
      },
    },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: foldersOnARuntime.map((folder) => `${folder}/**/*.ts`),
    // It measures how long the event loop has really been held.
    ignores: ['packages/recovery/src/handler/event-loop.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: realTimeOrRandomness.join(', '),
          message: "Use the Runtime's clock or random.",
        },
      ],
    },
  },
  { files: ['**/{test,browser-test}/**'], languageOptions: { globals: globals.jest } },
);
