manifestSchemaVersion: 3
appId: my-app
version: 0.1.0
service: { baseUrl: 'http://127.0.0.1:8787' }
health: { url: 'http://127.0.0.1:8787/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write } # to defer and complete
  - { tool: core.tokens.issueJobCallback, scope: write } # to wait longer than 60 s
contributes:
  tools:
    - name: ask-approval
      description: Ask the user a yes-or-no question, and wait for the answer.
      route: POST /tools/ask-approval
      inputSchema:
        type: object
        required: [question]
        properties:
          question: { type: string, minLength: 1, maxLength: 500 }
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
