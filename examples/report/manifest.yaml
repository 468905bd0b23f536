manifestSchemaVersion: 3
appId: report
version: 1.0.0
displayName: Reports
service: { baseUrl: 'http://127.0.0.1:3100/report' }
health: { url: 'http://127.0.0.1:3100/report/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: build-report
      description: Build a report from sample figures. It takes a few seconds, and shows its progress.
      route: POST /tools/build-report
      inputSchema:
        type: object
        required: [title]
        properties:
          title: { type: string, minLength: 1, maxLength: 200 }
