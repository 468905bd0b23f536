import { isDeepStrictEqual } from 'node:util';
import type { ConversationView, Outcome, ToolPartView } from '../../server/conversations/types';
import { resultsIn } from '../support/mock-model';
import type { CallRecord, Story } from './story';

/** A conversation as its actors saw it, and as `conversations.get` gave it in the end. */
export type Ending = { story: Story; view: ConversationView | undefined };

export const toolParts = ({ view }: Ending) =>
  (view?.messages ?? []).flatMap(({ parts }) => parts.filter((part): part is ToolPartView => part.type === 'tool'));

const valueOf = (outcome: Outcome) => String(outcome.status === 'completed' ? outcome.result : outcome.error);

function isKept(ending: Ending, call: CallRecord) {
  const part = toolParts(ending).find(({ toolCallId }) => toolCallId === call.deliveries[0]);
  // A stopped run takes no further step, so its model is told nothing.
  const mustTell = ending.view?.run.status === 'completed';
  const stands = (outcome: Outcome) =>
    part?.status === outcome.status &&
    (part.result ?? part.error) === valueOf(outcome) &&
    (!mustTell || ending.story.script.requests.some((request) => resultsIn(request).join().includes(valueOf(outcome))));
  const isLateKept = call.late.length === 0 || call.late.some((late) => isDeepStrictEqual(late, part?.lateOutcome));
  return call.acknowledged.every(stands) && isLateKept;
}

export const lostOutcomes = (ending: Ending) =>
  ending.story.calls.filter((call) => !isKept(ending, call)).map((call) => JSON.stringify(call));

/** By the action, not by the call's id: a step that was kept twice would send the same action under a new one. */
export const callsSentTwice = ({ story }: Ending) =>
  story.calls.filter(({ deliveries }) => deliveries.length > 1).map((call) => JSON.stringify(call));

export function stepsStoredTwice({ story, view }: Ending) {
  const names = (view?.messages ?? [])
    .filter(({ role, cutShort }) => role === 'assistant' && !cutShort)
    .flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? (part.text.match(/<.*?>/g) ?? []) : [])));
  return names.filter((name, index) => names.indexOf(name) < index).map((name) => `${story.conversationId} ${name}`);
}

/** Nothing here gives a run cause to fail, so one that has failed is stuck too. */
export function stuckRuns(ending: Ending) {
  const { story, view } = ending;
  const status = view?.run.status;
  const hasEnded = status === 'completed' || (status === 'stopped' && story.plan.interruption === 'stop');
  const hasOpenCall = toolParts(ending).some((part) => part.status === 'running' || part.status === 'pending');
  return hasEnded && !hasOpenCall ? [] : [`${story.conversationId} ${JSON.stringify(view?.run)}`];
}

/** The calls that Core ended, of which their app must be told. */
export const endedCalls = (ending: Ending) =>
  toolParts(ending)
    .filter(({ endReason }) => endReason && endReason !== 'no_answer')
    .map(({ toolCallId }) => toolCallId);
