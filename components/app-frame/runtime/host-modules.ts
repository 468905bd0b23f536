import * as React from 'react';
import * as ReactDOM from 'react-dom';
import * as ReactDOMClient from 'react-dom/client';
import * as jsxRuntime from 'react/jsx-runtime';
import type { FrameSetup } from '../protocol';
import { createAppFetch } from './app-fetch';
import { createUseComposer } from './composer';
import { createUseLocale } from './locale';
import type { PageLink } from './page-link';

/** What an app's module can import, by specifier. */
export function hostModules(page: PageLink, setup: FrameSetup): Record<string, Record<string, unknown>> {
  const appFetch = createAppFetch(page);
  return {
    react: React,
    'react/jsx-runtime': jsxRuntime,
    // React's production build has no jsxDEV, whose first three parameters are those of jsx.
    'react/jsx-dev-runtime': { Fragment: jsxRuntime.Fragment, jsxDEV: jsxRuntime.jsx },
    'react-dom': ReactDOM,
    'react-dom/client': ReactDOMClient,
    '@sota/platform': {
      useAppFetch: () => appFetch,
      useAppContext: () => setup.context,
      useLocale: createUseLocale(page, setup.locales),
    },
    '@sota/core/hooks': { useComposer: createUseComposer(page) },
  };
}
