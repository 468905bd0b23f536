import { styled } from './styled';

export const Skeleton = styled('div', 'animate-pulse rounded-lg bg-accent');
