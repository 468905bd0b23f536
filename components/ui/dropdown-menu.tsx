'use client';

import { CheckIcon } from 'lucide-react';
import { DropdownMenu as Primitive } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { styled } from './styled';
import { MENU, MENU_ITEM } from './surfaces';

export const DropdownMenuTrigger = Primitive.Trigger;
export const DropdownMenuRadioGroup = Primitive.RadioGroup;
export const DropdownMenuLabel = styled(Primitive.Label, 'px-2.5 py-1.5 text-xs font-medium text-muted-foreground');
export const DropdownMenuSeparator = styled(Primitive.Separator, '-mx-1 my-1 h-px bg-border');

/** Not modal: a modal menu hides the page from screen readers while its controls can still take focus. */
export function DropdownMenu(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return <Primitive.Root modal={false} {...props} />;
}

export function DropdownMenuContent({ className, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  return (
    <Primitive.Portal>
      <Primitive.Content
        sideOffset={6}
        collisionPadding={8}
        className={cn(MENU, 'max-h-(--radix-dropdown-menu-content-available-height)', className)}
        {...props}
      />
    </Primitive.Portal>
  );
}

type ItemProps = ComponentProps<typeof Primitive.Item> & { variant?: 'default' | 'destructive' };

export function DropdownMenuItem({ className, variant, ...props }: ItemProps): ReactNode {
  return (
    <Primitive.Item className={cn(MENU_ITEM, variant === 'destructive' && 'text-destructive', className)} {...props} />
  );
}

export function DropdownMenuRadioItem({
  className,
  children,
  ...props
}: ComponentProps<typeof Primitive.RadioItem>): ReactNode {
  return (
    <Primitive.RadioItem className={cn(MENU_ITEM, 'pr-8', className)} {...props}>
      {children}
      <Primitive.ItemIndicator className="absolute right-2.5">
        <CheckIcon />
      </Primitive.ItemIndicator>
    </Primitive.RadioItem>
  );
}
