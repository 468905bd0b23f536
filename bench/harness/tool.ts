/** The one tool that every system offers to the model. */
export const TOOL = {
  name: 'approve',
  description: 'Ask a manager to approve an expense.',
  path: '/tools/approve',
  inputSchema: {
    type: 'object' as const,
    required: ['key', 'index'],
    properties: { key: { type: 'string' as const }, index: { type: 'integer' as const } },
  },
};

/** Carries whatever the app needs to complete the call: Fermata's delegated token, or a peer's own handle. */
export const TOKEN_HEADER = 'x-sota-core-token';
