import { styled } from './styled';
import { FIELD } from './surfaces';

export const Textarea = styled('textarea', `${FIELD} min-h-20 py-2`);
