import { existsSync } from 'node:fs';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Folders of server/, from the outside in. Each may import those after it, and any folder that is not listed. */
const LAYERS = [['rest', 'trpc', 'jobs'], ['runs'], ['conversations'], ['operations'], ['apps']];
/** These put the layers together. */
const ASSEMBLY = ['server/*.ts', 'server/cli/**', 'server/host/**'];

function forbidImports(regex, message) {
  return {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns: [{ regex, message, allowTypeImports: true }] }],
  };
}

function forbidLayers(folders) {
  const order = LAYERS.map((layer) => layer.join(', ')).join(' → ');
  return forbidImports(`^(\\.\\./)+(${folders.join('|')})(/|$)`, `Imports point one way: ${order} → the rest.`);
}

const importDirection = [
  { files: ['server/**'], ignores: ASSEMBLY, rules: forbidLayers([...LAYERS.flat(), 'cli', 'host']) },
  ...LAYERS.map((layer, depth) => ({
    files: layer.map((folder) => `server/${folder}/**`),
    rules: forbidLayers([...LAYERS.slice(0, depth).flat(), 'cli', 'host']),
  })),
  {
    files: ['app/**', 'components/**'],
    rules: forbidImports('^(@/|(\\.\\./)+)server/', 'The UI imports only types from server/.'),
  },
  {
    files: ['sdk/**/*.ts', 'examples/**/*.ts'],
    rules: forbidImports('^(@/|(\\.\\./)+)server/', 'Apps use only the public protocol.'),
  },
];

export default defineConfig(
  globalIgnores(['**/dist', '.next*', '.fermata', 'server/db/generated', 'public', 'next-env.d.ts', 'test-results']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tests/tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      // `import { type A }` alone would still load the module.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // `() => void call()` and `for (; ; await sleep())` are idioms here, and the compiler catches a misused void.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-meaningless-void-operator': 'off',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_$', ignoreRestSiblings: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ['app/**', 'components/**'], extends: [reactHooks.configs.flat.recommended] },
  importDirection,
  {
    files: ['bench/peers/**'],
    // Their types come with the packages that `npm run bench` installs.
    ...(existsSync(new URL('bench/node_modules', import.meta.url))
      ? { languageOptions: { parserOptions: { project: 'bench/peers/tsconfig.json' } } }
      : tseslint.configs.disableTypeChecked),
  },
  {
    files: ['tests/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      // A wrong assumption fails the test, which is what it is for.
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Vitest types matchers such as `expect.any()` as `any`.
      '@typescript-eslint/no-unsafe-assignment': 'off',
    },
  },
);
