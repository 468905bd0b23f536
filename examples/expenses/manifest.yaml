manifestSchemaVersion: 3
appId: expenses
version: 1.0.0
displayName: Expenses
service: { baseUrl: 'http://127.0.0.1:3100/expenses' }
health: { url: 'http://127.0.0.1:3100/expenses/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: request-approval
      description: Ask for an expense to be approved, and wait for the decision.
      route: POST /tools/request-approval
      inputSchema:
        type: object
        required: [purpose, amount, currency]
        properties:
          purpose: { type: string, minLength: 1, maxLength: 200, description: What the money is for. }
          amount: { type: number, exclusiveMinimum: 0 }
          currency: { type: string, pattern: '^[A-Z]{3}$', description: 'An ISO 4217 code, such as USD.' }
