manifestSchemaVersion: 3
appId: payment
version: 1.0.0
displayName: Checkout
service: { baseUrl: 'http://127.0.0.1:3100/payment' }
health: { url: 'http://127.0.0.1:3100/payment/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: checkout
      description: Send the user to a (simulated) checkout, and wait for the payment.
      route: POST /tools/checkout
      inputSchema:
        type: object
        required: [item, amount, currency]
        properties:
          item: { type: string, minLength: 1, maxLength: 200, description: What is being bought. }
          amount: { type: number, exclusiveMinimum: 0 }
          currency: { type: string, pattern: '^[A-Z]{3}$', description: 'An ISO 4217 code, such as USD.' }
