'use client';

import type { ReactNode } from 'react';
import { Inspector } from '@/components/inspector/inspector';
import { Notice } from '@/components/shell/notice';
import { PageHeader } from '@/components/shell/page';
import { useViewer } from '@/components/shell/viewer';

export default function OperationsPage(): ReactNode {
  if (useViewer().role === 'admin') return <Inspector />;
  return (
    <>
      <PageHeader title="Operations" />
      <Notice
        title="For admins"
        description="The inspector shows every user's operations, so only admins can open it."
      />
    </>
  );
}
