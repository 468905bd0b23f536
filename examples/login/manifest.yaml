manifestSchemaVersion: 3
appId: login
version: 1.0.0
displayName: Accounts
service: { baseUrl: 'http://127.0.0.1:3100/login' }
health: { url: 'http://127.0.0.1:3100/login/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: connect-account
      description: Have the user sign in to a (simulated) service, and wait until they have.
      route: POST /tools/connect-account
      inputSchema:
        type: object
        required: [service]
        properties:
          service: { type: string, minLength: 1, maxLength: 100, description: 'The service, such as Calendar.' }
