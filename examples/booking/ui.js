// A plain ES module: Fermata supplies these imports, so there is nothing to build.
import { useComposer } from '@sota/core/hooks';
import { useAppContext, useAppFetch, useLocale } from '@sota/platform';
import { createElement as h, useState } from 'react';

/** `data` is whatever the backend sent, perhaps an older version of it. Check before use. */
const isOffer = (data) => typeof data?.title === 'string' && Array.isArray(data.times);

/** Posts to the app's backend. `busy` stays on after a success, until the operation's new state arrives. */
function useAction(path, operationId) {
  const appFetch = useAppFetch();
  const { t } = useLocale();
  const [state, setState] = useState({ busy: false });

  async function press(fields) {
    setState({ busy: true });
    const body = JSON.stringify({ operationId, ...fields });
    try {
      const response = await appFetch(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
      if (response.ok) return true;
      setState({ busy: false, error: (await response.json()).message ?? t('failed') });
    } catch {
      setState({ busy: false, error: t('failed') });
    }
    return false;
  }

  return { press, busy: state.busy, alert: state.error && h('p', { role: 'alert' }, state.error) };
}

/** The tool view. It stays mounted while the call goes from pending to its outcome. */
export function TimePicker({ toolResult: { state, operationId, data, result } }) {
  const { t } = useLocale();
  const { press, busy, alert } = useAction('/actions/pick', operationId);

  if (state === 'output-available') return h('p', null, t('booked'), ' ', h('strong', null, result?.time));
  if (state === 'output-error') return h('p', null, t('notBooked'));
  if (!isOffer(data)) return null;
  const buttons = data.times.map((time) =>
    h('button', { key: time, type: 'button', disabled: busy, onClick: () => press({ time }) }, time),
  );
  return h(
    'section',
    null,
    h('p', null, t('pick')),
    h('div', { className: 'row', role: 'group', 'aria-label': t('pick') }, buttons),
    alert,
  );
}

function TurnDown({ operationId, title }) {
  const { t } = useLocale();
  const applyEdit = useComposer((composer) => composer.applyEdit);
  const focus = useComposer((composer) => composer.focus);
  const { press, busy, alert } = useAction('/actions/none', operationId);

  async function askForOthers() {
    if (!(await press())) return;
    applyEdit({ mode: 'append', content: [{ kind: 'text', text: `${t('otherTimes')} ${title}` }] });
    focus();
  }

  const button = h('button', { type: 'button', disabled: busy, onClick: askForOthers }, t('noneSuits'));
  return h('div', { className: 'row' }, h('span', null, title), button, alert);
}

/** The composer panel. With nothing pending it renders null, and takes no room. */
export function OtherTimes() {
  const { appId } = useAppContext();
  const offers = useComposer((composer) => composer.pendingToolResults).filter(({ data }) => isOffer(data));
  if (offers.length === 0) return null;
  const rows = offers.map(({ operationId, data }) => h(TurnDown, { key: operationId, operationId, title: data.title }));
  return h('section', { 'aria-label': appId }, rows);
}
