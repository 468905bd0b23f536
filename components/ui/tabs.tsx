'use client';

import { Tabs as Primitive } from 'radix-ui';
import { styled } from './styled';

export const Tabs = styled(Primitive.Root, 'flex flex-col gap-4');
export const TabsList = styled(
  Primitive.List,
  'inline-flex w-fit max-w-full gap-0.5 overflow-x-auto rounded-xl bg-muted p-1',
);
export const TabsTrigger = styled(
  Primitive.Trigger,
  'inline-flex h-7 items-center gap-1.5 rounded-lg px-3 text-sm font-medium whitespace-nowrap text-muted-foreground transition-colors hover:text-foreground data-[state=active]:bg-card data-[state=active]:text-foreground data-[state=active]:shadow-xs [&_svg]:size-4',
);
export const TabsContent = styled(Primitive.Content, 'min-w-0');
