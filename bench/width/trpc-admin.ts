import type { Case, Cases } from './case';
import { newEmail, type World } from './world';

function onNewUser(act: (world: World, userId: string) => Promise<unknown>): Case {
  return async (world) => {
    const { userId } = await world.admin.users.create.mutate({ email: newEmail(), role: 'member' });
    return () => act(world, userId);
  };
}

const installed = ({ stock }: World): { installationId: string } => ({ installationId: stock.installationId });
const settled = ({ stock }: World): { toolCallId: string } => ({ toolCallId: stock.settled.toolCallId });

export const ADMIN_PROCEDURES: Cases = {
  'session.me':
    ({ api }) =>
    () =>
      api.session.me.query(),

  'users.list':
    ({ admin, size }) =>
    () =>
      admin.users.list.query({ limit: size.page }),
  'users.create':
    ({ admin }) =>
    () =>
      admin.users.create.mutate({ email: newEmail(), role: 'member' }),
  'users.signInLink':
    ({ admin }) =>
    () =>
      admin.users.signInLink.mutate(),
  'users.setRole': onNewUser(({ admin }, userId) => admin.users.setRole.mutate({ userId, role: 'admin' })),
  'users.disable': onNewUser(({ admin }, userId) => admin.users.disable.mutate({ userId })),
  'users.enable': onNewUser(({ admin }, userId) => admin.users.enable.mutate({ userId })),

  'apiKeys.list':
    ({ api }) =>
    () =>
      api.apiKeys.list.query(),
  'apiKeys.create':
    ({ api }) =>
    () =>
      api.apiKeys.create.mutate({ name: 'timed' }),
  'apiKeys.revoke': async ({ api }) => {
    const { id } = await api.apiKeys.create.mutate({ name: 'timed' });
    return () => api.apiKeys.revoke.mutate({ id });
  },

  'apps.install': (world) => {
    const source = world.app('staged');
    return () => world.admin.apps.install.mutate({ ...source, environment: 'staging' });
  },
  'apps.preview': (world) => {
    const source = world.app('expenses');
    return () => world.admin.apps.preview.mutate(source);
  },
  'apps.uninstall': async (world) => {
    const { installationId } = await world.admin.apps.install.mutate({
      ...world.app('brief'),
      environment: 'development',
    });
    await world.parked({}, 'development');
    return () => world.admin.apps.uninstall.mutate({ installationId });
  },
  'apps.list':
    ({ admin }) =>
    () =>
      admin.apps.list.query(),
  'apps.health': (world) => () => world.admin.apps.health.query(installed(world)),
  'apps.surfaces':
    ({ api }) =>
    () =>
      api.apps.surfaces.query(),
  'apps.assets': (world) => () => world.api.apps.assets.query(installed(world)),

  'operations.list':
    ({ admin, size }) =>
    () =>
      admin.operations.list.query({ limit: size.page }),
  'operations.list [search]':
    ({ admin, stock }) =>
    () =>
      admin.operations.list.query({ search: stock.settled.operationId }),
  'operations.overview':
    ({ admin }) =>
    () =>
      admin.operations.overview.query(),
  'operations.tools':
    ({ admin }) =>
    () =>
      admin.operations.tools.query(),
  'operations.get': (world) => () => world.admin.operations.get.query(settled(world)),
  'operations.inspect': (world) => () => world.admin.operations.inspect.query(settled(world)),
  'operations.payload': (world) => () => world.admin.operations.payload.query({ ...settled(world), name: 'outcome' }),
  'operations.mismatches': (world) => () => world.admin.operations.mismatches.query(settled(world)),
  'operations.cancel': async (world) => {
    const { installationId, operationId = '' } = await world.firstCall(await world.parked());
    return () => world.api.operations.cancel.mutate({ installationId: installationId ?? '', operationId });
  },
  'operations.resendNotice': async (world) => {
    const { toolCallId } = await world.firstCall(await world.parked({ calls: 1 }));
    await world.tidy();
    return () => world.admin.operations.resendNotice.mutate({ toolCallId });
  },
};
