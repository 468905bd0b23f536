import type { Translated } from '../../../examples/suggestions';

export type Language = keyof Translated;

const en = {
  introduction:
    'I am the **demo model**: a script, not a language model. I can run the suggestions of a new chat, and call any installed tool.',
  howToCall: 'To call a tool, send a line like this one. Several lines are called in parallel.',
  installedTools: 'Installed tools:',
  noTools: 'No tools are installed in this environment yet.',
  moreTools: (count: number) => `…and ${count} more`,
  howToSetModel: 'For a real model, restart Fermata with these settings:',
  otherProviders: '`openai/…`, `google/…` and `openai-compatible/…` (with `FERMATA_MODEL_URL`) work too.',
  examplesMissing: 'This suggestion needs the example apps. Start Fermata with `FERMATA_EXAMPLES=1` to install them.',
  starting: (count: number): string =>
    count === 1
      ? 'On it. I will go on as soon as the result is in.'
      : `Starting ${count} at once. I will go on when all have settled.`,
  nothingCalled: 'Nothing was called.',
  noToolName: '`/call` needs the name of a tool.',
  unknownTool: (name: string) => `No installed tool is named ${name}.`,
  ambiguousTool: (name: string, choices: string) =>
    `Several apps have a tool named ${name}. Use one of these: ${choices}.`,
  badArguments: (name: string, cause: string) => `The arguments for ${name} are not a JSON object: ${cause}`,
  completed: (tool: string) => `${tool} finished.`,
  failed: (tool: string) => `${tool} failed.`,
  cancelled: (tool: string) => `${tool} was cancelled.`,
  expired: (tool: string) => `${tool} expired before it finished.`,
  lateCompleted: (tool: string) => `**Update:** ${tool} went through after the wait had ended.`,
  lateFailed: (tool: string) => `**Update:** ${tool} reported a failure after the wait had ended.`,
  field: 'Field',
  value: 'Value',
};

export type Phrases = typeof en;

const vi: Phrases = {
  introduction:
    'Tôi là **mô hình demo**: một kịch bản viết sẵn, không phải mô hình ngôn ngữ. Tôi có thể chạy các gợi ý trong cuộc trò chuyện mới và gọi mọi công cụ đã cài.',
  howToCall: 'Để gọi một công cụ, hãy gửi một dòng như sau. Nhiều dòng sẽ được gọi song song.',
  installedTools: 'Công cụ đã cài:',
  noTools: 'Môi trường này chưa cài công cụ nào.',
  moreTools: (count) => `…và ${count} công cụ khác`,
  howToSetModel: 'Để dùng mô hình thật, hãy khởi động lại Fermata với các thiết lập sau:',
  otherProviders: 'Bạn cũng có thể dùng `openai/…`, `google/…` và `openai-compatible/…` (kèm `FERMATA_MODEL_URL`).',
  examplesMissing: 'Gợi ý này cần các ứng dụng mẫu. Hãy khởi động Fermata với `FERMATA_EXAMPLES=1` để cài chúng.',
  starting: (count) =>
    count === 1
      ? 'Tôi làm ngay và sẽ tiếp tục khi có kết quả.'
      : `Tôi bắt đầu ${count} việc cùng lúc và sẽ tiếp tục khi tất cả đã xong.`,
  nothingCalled: 'Chưa có công cụ nào được gọi.',
  noToolName: '`/call` cần tên của một công cụ.',
  unknownTool: (name) => `Không có công cụ đã cài nào tên là ${name}.`,
  ambiguousTool: (name, choices) =>
    `Nhiều ứng dụng có công cụ tên là ${name}. Hãy dùng một trong các tên sau: ${choices}.`,
  badArguments: (name, cause) => `Tham số của ${name} không phải là một đối tượng JSON: ${cause}`,
  completed: (tool) => `${tool} đã hoàn tất.`,
  failed: (tool) => `${tool} đã thất bại.`,
  cancelled: (tool) => `${tool} đã bị hủy.`,
  expired: (tool) => `${tool} đã hết hạn trước khi hoàn tất.`,
  lateCompleted: (tool) => `**Cập nhật:** ${tool} đã hoàn tất sau khi ngừng chờ.`,
  lateFailed: (tool) => `**Cập nhật:** ${tool} đã báo thất bại sau khi ngừng chờ.`,
  field: 'Trường',
  value: 'Giá trị',
};

const ja: Phrases = {
  introduction:
    '私は**デモモデル**です。言語モデルではなく、台本どおりに動きます。新しいチャットの提案を実行したり、インストール済みのツールを呼び出したりできます。',
  howToCall: 'ツールを呼び出すには、次のような行を送ってください。複数の行は並列に呼び出します。',
  installedTools: 'インストール済みのツール:',
  noTools: 'この環境には、まだツールがインストールされていません。',
  moreTools: (count) => `ほか${count}件`,
  howToSetModel: '実際のモデルを使うには、次の設定でFermataを再起動してください。',
  otherProviders: '`openai/…`、`google/…`、`openai-compatible/…`（`FERMATA_MODEL_URL` と併用）も使えます。',
  examplesMissing:
    'この提案にはサンプルアプリが必要です。`FERMATA_EXAMPLES=1` でFermataを起動するとインストールされます。',
  starting: (count) =>
    count === 1
      ? '承知しました。結果が届きしだい続けます。'
      : `${count}件を同時に開始します。すべて終わったら続けます。`,
  nothingCalled: 'ツールは呼び出していません。',
  noToolName: '`/call` にはツール名が必要です。',
  unknownTool: (name) => `${name} というツールはインストールされていません。`,
  ambiguousTool: (name, choices) =>
    `${name} というツールは複数のアプリにあります。次のいずれかを指定してください: ${choices}`,
  badArguments: (name, cause) => `${name} の引数がJSONオブジェクトではありません: ${cause}`,
  completed: (tool) => `${tool} が完了しました。`,
  failed: (tool) => `${tool} は失敗しました。`,
  cancelled: (tool) => `${tool} はキャンセルされました。`,
  expired: (tool) => `${tool} は完了する前に期限が切れました。`,
  lateCompleted: (tool) => `**続報:** ${tool} は、待機を終えた後に完了しました。`,
  lateFailed: (tool) => `**続報:** ${tool} は、待機を終えた後に失敗を報告しました。`,
  field: '項目',
  value: '値',
};

export const PHRASES: Record<Language, Phrases> = { en, vi, ja };

export function languageOf(text: string): Language {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return 'ja';
  return /[ăđơưẠ-ỹ]|xin chào/iu.test(text.normalize()) ? 'vi' : 'en';
}
