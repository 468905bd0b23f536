import { defineMessages } from '@/components/i18n/define-messages';

export const frameMessages = defineMessages({
  en: { viewFailed: 'This app’s own view could not be shown.', tryAgain: 'Try again' },
  vi: { viewFailed: 'Không thể hiển thị giao diện riêng của ứng dụng này.', tryAgain: 'Thử lại' },
  ja: { viewFailed: 'このアプリ独自の画面を表示できませんでした。', tryAgain: '再試行' },
});
