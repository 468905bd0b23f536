export type Translated = { en: string; vi: string; ja: string };

export type SuggestedCall = { appId: string; toolName: string; input: Record<string, unknown> };

/** A prompt that the empty chat offers. The demo model answers it with `calls`, all in one step. */
export type Suggestion = { id: string; title: Translated; prompt: Translated; calls: SuggestedCall[] };

export const suggestions: Suggestion[] = [
  {
    id: 'expense',
    title: { en: 'Approve an expense', vi: 'Duyệt một khoản chi', ja: '経費を承認する' },
    prompt: {
      en: 'Request approval for a $240 team dinner.',
      vi: 'Xin duyệt khoản chi 240 USD cho bữa tối của nhóm.',
      ja: 'チームの夕食代240ドルの承認を申請して。',
    },
    calls: [
      {
        appId: 'expenses',
        toolName: 'request-approval',
        input: { purpose: 'Team dinner', amount: 240, currency: 'USD' },
      },
    ],
  },
  {
    id: 'parallel',
    title: { en: 'Wait for three at once', vi: 'Chờ ba việc cùng lúc', ja: '3つを同時に待つ' },
    prompt: {
      en: 'Prepare my conference trip: get the $620 flight approved, pay for the $180 ticket, and build the travel report.',
      vi: 'Chuẩn bị chuyến đi hội nghị: xin duyệt vé máy bay 620 USD, thanh toán vé tham dự 180 USD và lập báo cáo công tác.',
      ja: 'カンファレンス出張の準備をして。航空券620ドルの承認申請、参加チケット180ドルの支払い、出張レポートの作成をお願い。',
    },
    calls: [
      {
        appId: 'expenses',
        toolName: 'request-approval',
        input: { purpose: 'Conference flight', amount: 620, currency: 'USD' },
      },
      { appId: 'payment', toolName: 'checkout', input: { item: 'Conference ticket', amount: 180, currency: 'USD' } },
      { appId: 'report', toolName: 'build-report', input: { title: 'Travel report' } },
    ],
  },
  {
    id: 'payment',
    title: { en: 'Pay at a checkout', vi: 'Thanh toán đơn hàng', ja: '支払いをする' },
    prompt: {
      en: 'Buy the Pro plan for $29.',
      vi: 'Mua gói Pro với giá 29 USD.',
      ja: 'Proプランを29ドルで購入して。',
    },
    calls: [{ appId: 'payment', toolName: 'checkout', input: { item: 'Pro plan', amount: 29, currency: 'USD' } }],
  },
  {
    id: 'login',
    title: { en: 'Sign in to a service', vi: 'Đăng nhập vào dịch vụ', ja: 'サービスにサインインする' },
    prompt: {
      en: 'Connect my calendar account.',
      vi: 'Kết nối tài khoản lịch của tôi.',
      ja: 'カレンダーのアカウントを連携して。',
    },
    calls: [{ appId: 'login', toolName: 'connect-account', input: { service: 'Calendar' } }],
  },
  {
    id: 'pairing',
    title: { en: 'Pair a device', vi: 'Ghép nối thiết bị', ja: 'デバイスをペアリングする' },
    prompt: {
      en: 'Pair the living room TV.',
      vi: 'Ghép nối TV phòng khách.',
      ja: 'リビングのテレビをペアリングして。',
    },
    calls: [{ appId: 'pairing', toolName: 'pair-device', input: { device: 'Living room TV' } }],
  },
  {
    id: 'report',
    title: { en: 'Watch a long job', vi: 'Theo dõi tác vụ dài', ja: '長い処理を見守る' },
    prompt: {
      en: 'Build the quarterly sales report.',
      vi: 'Lập báo cáo doanh số quý.',
      ja: '四半期の売上レポートを作成して。',
    },
    calls: [{ appId: 'report', toolName: 'build-report', input: { title: 'Quarterly sales report' } }],
  },
  {
    id: 'booking',
    title: { en: 'Use an app’s own UI', vi: 'Dùng giao diện riêng của ứng dụng', ja: 'アプリ独自のUIを使う' },
    prompt: {
      en: 'Let me pick a time for the design review: 10:00, 13:30 or 16:00.',
      vi: 'Cho tôi chọn giờ họp duyệt thiết kế: 10:00, 13:30 hoặc 16:00.',
      ja: 'デザインレビューの時間を10:00、13:30、16:00から選ばせて。',
    },
    calls: [
      {
        appId: 'booking',
        toolName: 'pick-time',
        input: { meeting: 'Design review', times: ['10:00', '13:30', '16:00'] },
      },
    ],
  },
];
