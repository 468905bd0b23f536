/**
 * What a build consists of, in order. A step is stale when its `inputs` have changed or its `output` is gone.
 * @typedef {{ name: string, title: string, inputs: string[], output: string, command: string[] }} Step
 */

const SHARED_INPUTS = ['package-lock.json', 'tsconfig.json', 'scripts/ready/steps.js'];

/** @param {string} code */
const typescript = (code) => ['--import', 'tsx', '--input-type=module', '--eval', code];

/** @type {Step[]} */
export const STEPS = [
  {
    name: 'prisma',
    title: 'the database client',
    inputs: ['prisma/schema.prisma', 'package-lock.json'],
    output: 'server/db/generated/client.ts',
    command: ['node_modules/prisma/build/index.js', 'generate'],
  },
  {
    name: 'server',
    title: 'the server',
    inputs: ['server', 'sdk/src', 'sdk/starter', 'examples', 'scripts', ...SHARED_INPUTS],
    output: 'dist/cli.js',
    command: ['--import', 'tsx', 'scripts/build-server.ts'],
  },
  {
    name: 'frame',
    title: 'the frame for apps’ UI',
    inputs: ['components/app-frame', 'scripts/build-frame-runtime.ts', ...SHARED_INPUTS],
    output: 'public/app-frame/frame.html',
    command: typescript("await (await import('./scripts/build-frame-runtime.ts')).buildFrameRuntime()"),
  },
  {
    name: 'pages',
    title: 'the pages',
    // They import only types from server/, so a change there leaves them as they are.
    inputs: [
      'app',
      'components',
      'sdk/src',
      'examples/suggestions.ts',
      'next.config.js',
      'postcss.config.js',
      ...SHARED_INPUTS,
    ],
    output: '.next/BUILD_ID',
    command: ['node_modules/next/dist/bin/next', 'build'],
  },
];

export const BUILD_ENV = {
  NODE_ENV: 'production',
  NEXT_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
  // Generating the client needs no schema engine. Naming any program stops Prisma from downloading one.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};
