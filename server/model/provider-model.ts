import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { LanguageModelV3Prompt } from '@ai-sdk/provider';
import type { Logger } from 'pino';
import type { ModelConfig } from '../config';
import { delayAfter, PATIENCE, type Patience } from './backoff';
import { collectParts } from './collect';
import { toFailure, type Failure } from './failure';
import { createModelFetch, FETCH_LIMITS, type FetchLimits } from './fetch';
import { fitTurns, requestBytesFor, type Fitted } from './fit';
import { STYLES, toPrompt, type Style } from './prompt';
import { connectProvider } from './providers/index';
import type { Provider } from './providers/types';
import { toToolset, type Toolset } from './toolset';
import { ModelError, type Model, type OfferedTool, type StepPart, type StepRequest } from './types';

export type Tuning = Partial<Patience & FetchLimits>;

/** One step's prompt, which gives way each time that the provider refuses it. */
class Wording {
  prompt: LanguageModelV3Prompt;
  private fitted: Fitted;
  private style: Style = 'signed';

  constructor(
    private readonly request: StepRequest,
    private readonly provider: Provider,
    room: number,
  ) {
    this.fitted = fitTurns(request.turns, Math.max(room, 0));
    this.prompt = this.write();
  }

  /** False when nothing more can go. */
  shrink(): boolean {
    const { bytes } = this.fitted;
    this.fitted = fitTurns(this.request.turns, Math.floor(bytes * 0.6));
    this.prompt = this.write();
    return this.fitted.bytes < bytes;
  }

  /** False when no simpler style would change the prompt. */
  restyle(): boolean {
    const refused = this.prompt;
    for (const style of STYLES.slice(STYLES.indexOf(this.style) + 1)) {
      this.style = style;
      this.prompt = this.write();
      if (!isDeepStrictEqual(this.prompt, refused)) return true;
    }
    return false;
  }

  private write(): LanguageModelV3Prompt {
    return toPrompt(this.request.system, this.fitted.turns, this.provider, this.style);
  }
}

function giveUp({ code, message, remedy, retryAfterMs }: Failure): ModelError {
  if (code === 'model_too_many_tools') {
    return new ModelError(
      code,
      `This environment has more tools than the model takes, so an admin has to uninstall an app. ${message}`,
    );
  }
  if (remedy === 'shrink') {
    return new ModelError(code, `The latest message and the tools alone are too long for the model. ${message}`);
  }
  return new ModelError(
    code,
    retryAfterMs ? `${message} (Try again in ${Math.ceil(retryAfterMs / 1000)} s.)` : message,
  );
}

export async function createProviderModel(config: ModelConfig, log: Logger, tuning: Tuning): Promise<Model> {
  const silenceMs = config.silenceSeconds ? config.silenceSeconds * 1000 : FETCH_LIMITS.silenceMs;
  const settings = { ...PATIENCE, ...FETCH_LIMITS, silenceMs, ...tuning };
  const provider = await connectProvider(config, createModelFetch(settings));
  const requestBytes = requestBytesFor(provider.contextTokens);
  const toolsets = new WeakMap<readonly OfferedTool[], Toolset>();

  function toolsetOf(offered: readonly OfferedTool[]): Toolset {
    let toolset = toolsets.get(offered);
    if (!toolset) toolsets.set(offered, (toolset = toToolset(offered, provider.argumentName)));
    return toolset;
  }

  async function step(request: StepRequest): Promise<StepPart[]> {
    const { signal } = request;
    const { tools, bytes } = toolsetOf(request.tools);
    const wording = new Wording(request, provider, requestBytes - bytes - Buffer.byteLength(request.system));
    const outages: Failure[] = [];

    function prepareRetry(failure: Failure): number | undefined {
      if (failure.remedy === 'none') return undefined;
      if (failure.remedy === 'shrink' || failure.remedy === 'restyle') return wording[failure.remedy]() ? 0 : undefined;
      outages.push(failure);
      return delayAfter(outages, settings);
    }

    for (let attempt = 1; ; attempt++) {
      let hasStreamed = false;
      try {
        const { stream } = await provider.stream({ prompt: wording.prompt, tools, abortSignal: signal });
        hasStreamed = true;
        return await collectParts(stream, request.onProgress);
      } catch (error) {
        signal.throwIfAborted();
        const failure = toFailure(error, provider.apiKey);
        const delayMs = prepareRetry(failure);
        // The provider's words can quote the conversation, so they go to its user and not to the log.
        log.warn({ model: config.id, attempt, code: failure.code, delayMs }, 'A model request failed');
        if (delayMs === undefined) throw giveUp(failure);
        // A request that was only reworded is nothing for the user to see.
        if (hasStreamed || delayMs > 0) request.onRetry({ attempt, message: failure.message, delayMs });
        await sleep(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
      }
    }
  }

  return { label: config.id, historyBytes: requestBytes, maxTools: provider.maxTools, step };
}
