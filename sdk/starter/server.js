import { fileURLToPath } from 'node:url';
import { approvalCard, createApp, fileStore, serve } from './fermata-sdk.js';

const app = createApp({
  appId: 'my-app',
  coreUrl: process.env.FERMATA_URL || 'http://127.0.0.1:3000',
  store: fileStore(fileURLToPath(new URL('handles', import.meta.url))),
});

// The model calls this. Instead of a result it gets "later", and the user gets a card.
app.tool('ask-approval', (call) =>
  call.defer({
    data: approvalCard({
      title: call.input.question,
      approve: { path: '/actions/approve' },
      decline: { path: '/actions/decline' },
    }),
  }),
);

// The card's buttons call these. The value becomes the tool's result, and the run goes on.
app.action('/actions/approve', (operation) => operation.complete({ approved: true }));
app.action('/actions/decline', (operation) => operation.complete({ approved: false }));

// The user stopped the run or dismissed the card, or time ran out.
app.onEnded((event) => console.log(`${event.operationId} ended: ${event.reason}`));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.APP_PORT || 8787) }, ({ port }) =>
  console.log(`my-app is listening on http://127.0.0.1:${port}`),
);
