import { newEmail, type World } from './world';

export const PASSWORD = 'correct horse battery';

/** Asks as a page does. Resolves to the cookie that the reply sets, if any. */
export async function askAuth({ lab }: World, route: string, body: object, cookie = ''): Promise<string> {
  const { url } = lab.node;
  const headers = { 'content-type': 'application/json', origin: url, cookie };
  const response = await fetch(`${url}/api/auth/${route}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`/api/auth/${route} got ${response.status} ${text}`);
  return response.headers.getSetCookie()[0]?.split(';')[0] ?? '';
}

export async function invite({ admin }: World): Promise<{ email: string; token: string }> {
  const email = newEmail();
  const { inviteUrl } = await admin.users.create.mutate({ email, role: 'admin' });
  return { email, token: new URLSearchParams(new URL(inviteUrl).hash.slice(1)).get('token') ?? '' };
}

/** Signs in a new admin. */
export async function signIn(world: World): Promise<{ email: string; cookie: string }> {
  const { email, token } = await invite(world);
  return { email, cookie: await askAuth(world, 'link', { token, password: PASSWORD }) };
}
