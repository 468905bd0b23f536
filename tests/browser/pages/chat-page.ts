import { expect, type Locator, type Page } from '@playwright/test';

/** The chat, in English. */
export class ChatPage {
  readonly box: Locator;
  readonly transcript: Locator;
  readonly userMessages: Locator;
  readonly steps: Locator;
  readonly toolCalls: Locator;
  readonly panel: Locator;
  readonly pendingItems: Locator;
  readonly queue: Locator;
  readonly sidebar: Locator;
  readonly offlineBanner: Locator;

  constructor(readonly page: Page) {
    this.box = page.getByRole('textbox', { name: 'Message', exact: true });
    this.transcript = page.getByRole('region', { name: 'Conversation' });
    this.userMessages = page.locator('[data-role=user] p');
    this.steps = page.locator('[data-role=assistant]');
    this.toolCalls = page.getByTestId('tool-call');
    this.panel = page.getByRole('region', { name: 'Pending' });
    this.pendingItems = page.locator('li[data-tool-call-id]');
    this.queue = page.getByRole('region', { name: 'Queued messages' });
    this.sidebar = page.getByRole('navigation', { name: 'Sidebar' });
    this.offlineBanner = page.getByText('Offline. Reconnecting…');
  }

  async open(conversationId?: string) {
    await this.page.goto(conversationId ? `/c/${conversationId}` : '/');
    await expect(this.box).toBeVisible();
    return this;
  }

  /** The same conversation in another tab. */
  async secondTab() {
    return new ChatPage(await this.page.context().newPage()).open(await this.conversationId());
  }

  async conversationId() {
    await expect(this.page).toHaveURL(/\/c\//);
    return new URL(this.page.url()).pathname.slice('/c/'.length);
  }

  async send(text: string) {
    await this.box.fill(text);
    await this.box.press('Enter');
  }

  button(name: string | RegExp, within: Page | Locator = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  async confirm(name: string) {
    await this.button(name, this.page.getByRole('alertdialog')).click();
  }

  async stopWaiting() {
    await this.button('Stop').click();
    await this.confirm('Stop');
  }

  async reach(status: 'running' | 'waiting' | 'completed' | 'stopped' | 'failed') {
    await expect(this.page.locator('[data-run-status]')).toHaveAttribute('data-run-status', status);
  }

  async choosePreference(name: string) {
    await this.page.getByRole('button', { name: /@example\.com/ }).click();
    await this.page.getByRole('menuitemradio', { name }).click();
  }

  /** How far the transcript is from its end, in pixels. */
  distanceFromEnd() {
    return this.transcript.evaluate(({ scrollHeight, scrollTop, clientHeight }) =>
      Math.round(scrollHeight - scrollTop - clientHeight),
    );
  }
}
