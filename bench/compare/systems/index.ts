import { Debugger } from '../../harness/debugger';
import { FermataDriver, settingsFor, startFermata } from '../../harness/fermata';
import { startOnPostgres } from './peer';
import { startRestate } from './restate';
import type { Rig, System, SystemName } from './types';

async function fermata({ scope, mocks, postgres, profile }: Rig): Promise<System> {
  const database = await postgres.createDatabase('fermata');
  const node = await startFermata(scope, settingsFor(mocks, database), { inspect: profile });
  return {
    node: node.program,
    store: { database },
    driven: await FermataDriver.create(node, mocks, database),
    debugger: profile ? await Debugger.attach(scope, node.program) : undefined,
  };
}

export const SYSTEMS: Record<SystemName, (rig: Rig) => Promise<System>> = {
  fermata,
  restate: (rig) => startRestate(rig, 'suspended'),
  'restate-hot': (rig) => startRestate(rig, 'running'),
  dbos: (rig) =>
    startOnPostgres(rig, 'dbos', {
      // The last thing that `recv` writes before it waits is its deadline.
      parked:
        "SELECT count(*) FROM dbos.operation_outputs WHERE workflow_uuid = ANY($1) AND function_name = 'DBOS.sleep'",
      ended: "SELECT count(*) FROM dbos.workflow_status WHERE workflow_uuid = ANY($1) AND status = 'SUCCESS'",
    }),
  langgraph: (rig) =>
    startOnPostgres(rig, 'langgraph', {
      parked: "SELECT count(*) FROM checkpoint_writes WHERE thread_id = ANY($1) AND channel = '__interrupt__'",
      // Its steps are model, tool, wait and model.
      ended: "SELECT count(*) FROM checkpoints WHERE thread_id = ANY($1) AND metadata->>'step' = '4'",
    }),
  floor: (rig) =>
    startOnPostgres(rig, 'floor', {
      parked: "SELECT count(*) FROM runs WHERE id = ANY($1) AND stage = 'parked'",
      ended: "SELECT count(*) FROM runs WHERE id = ANY($1) AND stage = 'ended'",
    }),
};
