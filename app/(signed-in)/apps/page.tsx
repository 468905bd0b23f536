'use client';

import { PlusIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { AppList } from '@/components/apps/app-list';
import { InstallDialog } from '@/components/apps/install-dialog';
import { Notice } from '@/components/shell/notice';
import { Page } from '@/components/shell/page';
import { useViewer } from '@/components/shell/viewer';
import { Button } from '@/components/ui/button';

export default function AppsPage(): ReactNode {
  const installButton = useRef<HTMLButtonElement>(null);
  if (useViewer().role !== 'admin') {
    return (
      <Page title="Apps">
        <Notice title="For admins" description="Only an admin can see, install and remove apps." />
      </Page>
    );
  }
  return (
    <div lang="en" className="contents">
      <Page
        title="Apps"
        description="An app gives the agent its tools. A conversation sees the apps of one environment."
        actions={
          <InstallDialog>
            <Button ref={installButton}>
              <PlusIcon /> Install an app
            </Button>
          </InstallDialog>
        }
      >
        <AppList onUninstalled={() => installButton.current?.focus()} />
      </Page>
    </div>
  );
}
