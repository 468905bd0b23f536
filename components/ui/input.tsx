import { styled } from './styled';
import { FIELD } from './surfaces';

export const Input = styled('input', `${FIELD} h-9`);
