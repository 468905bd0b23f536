manifestSchemaVersion: 3
appId: booking
version: 1.0.0
displayName: Booking
service: { baseUrl: 'http://127.0.0.1:3100/booking' }
health: { url: 'http://127.0.0.1:3100/booking/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: pick-time
      description: Offer the user some times for a meeting, and wait until they pick one.
      route: POST /tools/pick-time
      inputSchema:
        type: object
        required: [meeting, times]
        properties:
          meeting: { type: string, minLength: 1, maxLength: 200 }
          times:
            type: array
            minItems: 1
            maxItems: 12
            uniqueItems: true
            items: { type: string, minLength: 1, maxLength: 60 }
  ui:
    - id: time-picker
      kind: nativeModule
      surface: tool-view
      slot: chat.message.inline.below
      toolNames: [pick-time]
      module: { entry: ui.js, export: TimePicker, styles: ui.css }
    - id: other-times
      kind: nativeModule
      surface: composer-panel
      slot: chat.composer.panel
      module: { entry: ui.js, export: OtherTimes, styles: ui.css }
locales:
  default: en
  files: { en: locales/en.json, vi: locales/vi.json, ja: locales/ja.json }
