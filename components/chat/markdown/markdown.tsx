import { cjk } from '@streamdown/cjk';
import { memo, type ComponentProps, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Streamdown, type Components } from 'streamdown/core';
import { useT } from '@/components/i18n/use-t';
import { SafeLink } from '@/components/ui/safe-link';
import { chatMessages } from '../messages';
import { CodeBlock } from './code-block';

/** Never loaded: its address could carry what the model has read to another host. */
function ImageAsLink({ src, alt }: ComponentProps<'img'>): ReactNode {
  const t = useT(chatMessages);
  return <SafeLink href={typeof src === 'string' ? src : undefined}>{t('image', { description: alt ?? '' })}</SafeLink>;
}

function TaskMark({ checked }: ComponentProps<'input'>): ReactNode {
  const t = useT(chatMessages);
  return <input type="checkbox" disabled checked={checked ?? false} aria-label={t(checked ? 'done' : 'toDo')} />;
}

function ScrollingTable({ children }: ComponentProps<'table'>): ReactNode {
  const t = useT(chatMessages);
  return (
    <div role="group" aria-label={t('table')} tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  );
}

/** These stay bare elements, which app/prose.css styles. */
const BARE = [
  'p',
  'ul',
  'ol',
  'li',
  'hr',
  'strong',
  'blockquote',
  'thead',
  'tbody',
  'tr',
  'th',
  'td',
  'code',
  'sup',
  'sub',
  'section',
  'h2',
  'h3',
  'h4',
  'h5',
  'h6',
] as const;

const COMPONENTS: Components = {
  ...Object.fromEntries(BARE.map((tag) => [tag, tag])),
  // The page has its own h1.
  h1: 'h2',
  a: ({ href, children }) => <SafeLink href={href}>{children}</SafeLink>,
  img: ({ src, alt }) => <ImageAsLink src={src} alt={alt} />,
  input: ({ checked }) => <TaskMark checked={checked} />,
  table: ({ children }) => <ScrollingTable>{children}</ScrollingTable>,
  pre: ({ node }) => <CodeBlock node={node} />,
};

const PLUGINS = { cjk };
// Without a plugin that parses it, HTML stays text.
const NO_REHYPE_PLUGINS: [] = [];

/** The model's text. While it streams, unclosed syntax is shown as if it were closed. */
export const Markdown = memo(function Markdown({ text, streaming }: { text: string; streaming?: boolean }): ReactNode {
  return (
    // Markdown nested deeply enough overflows the parser's stack. That must not take the conversation with it.
    <ErrorBoundary fallback={<p className="wrap-anywhere whitespace-pre-wrap">{text}</p>}>
      <Streamdown
        className="prose"
        mode={streaming ? 'streaming' : 'static'}
        parseIncompleteMarkdown={streaming ?? false}
        components={COMPONENTS}
        plugins={PLUGINS}
        rehypePlugins={NO_REHYPE_PLUGINS}
      >
        {text}
      </Streamdown>
    </ErrorBoundary>
  );
});
