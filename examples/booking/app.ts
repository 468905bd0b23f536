import { AppError, createApp } from 'fermata-sdk';
import { fileStore } from 'fermata-sdk/file-store';
import { z } from 'zod';
import { type Example, KEEP_MS } from '../common/example';

const offerSchema = z.object({ meeting: z.string(), times: z.array(z.string()) });
const pickSchema = z.object({ time: z.string() });

/** `data` has a shape of the app's own, which ui.js draws. Its buttons are actions like any card's. */
export const booking: Example = ({ coreUrl, dataDir }) => {
  const app = createApp({ appId: 'booking', coreUrl, store: fileStore(`${dataDir}/handles`) });
  const offers = fileStore<z.infer<typeof offerSchema>>(`${dataDir}/offers`);

  app.tool('pick-time', async (call) => {
    const offer = offerSchema.parse(call.input);
    await offers.set(call.operationId, offer, KEEP_MS);
    return call.defer({ data: { title: offer.meeting, times: offer.times }, expiresInSeconds: 86_400 });
  });

  app.action('/actions/pick', async (operation, { request }) => {
    // The body comes from a browser, so it is checked against what was offered.
    const time = pickSchema.safeParse(await request.json()).data?.time;
    const offer = await offers.get(operation.id);
    if (!time || !offer?.times.includes(time)) throw new AppError('not_offered', 'That time is not on offer.', 409);
    await operation.complete({ meeting: offer.meeting, time, summary: `${offer.meeting} is booked for ${time}.` });
  });

  app.action('/actions/none', (operation) =>
    operation.fail({ code: 'no_time_suits', message: 'None of the times suits the user.' }),
  );
  app.onEnded(({ operationId }) => offers.delete(operationId));
  return app;
};
