import { defineMessages } from '@/components/i18n/define-messages';

export const uiMessages = defineMessages({
  en: {
    close: 'Close',
    copy: 'Copy',
    copied: 'Copied',
    copyFailed: 'The browser did not allow copying.',
    notifications: 'Notifications',
  },
  vi: {
    close: 'Đóng',
    copy: 'Sao chép',
    copied: 'Đã sao chép',
    copyFailed: 'Trình duyệt không cho phép sao chép.',
    notifications: 'Thông báo',
  },
  ja: {
    close: '閉じる',
    copy: 'コピー',
    copied: 'コピーしました',
    copyFailed: 'ブラウザーがコピーを許可しませんでした。',
    notifications: '通知',
  },
});
