import { styled } from './styled';

export const Card = styled('div', 'flex flex-col gap-4 rounded-2xl border bg-card py-5');
export const CardHeader = styled('div', 'flex flex-col gap-1 px-5');
export const CardTitle = styled('h2', 'font-semibold tracking-tight');
export const CardDescription = styled('p', 'text-sm text-muted-foreground');
export const CardContent = styled('div', 'px-5');
