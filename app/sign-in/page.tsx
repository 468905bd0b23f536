import type { ReactNode } from 'react';
import { SignIn } from '@/components/sign-in/sign-in';

export default function SignInPage(): ReactNode {
  return <SignIn />;
}
