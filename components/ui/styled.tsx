import { createElement, type ComponentProps, type ElementType, type ReactNode } from 'react';
import { cn } from './cn';

/** An element or a Radix part with default classes, which a caller's `className` overrides. */
export function styled<Base extends ElementType>(
  base: Base,
  classes: string,
): (props: ComponentProps<Base>) => ReactNode {
  return function Styled(props) {
    return createElement(base, { ...props, className: cn(classes, (props as { className?: string }).className) });
  };
}
