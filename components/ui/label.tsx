import { styled } from './styled';

export const Label = styled('label', 'flex items-center gap-2 text-sm leading-none font-medium');
