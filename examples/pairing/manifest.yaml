manifestSchemaVersion: 3
appId: pairing
version: 1.0.0
displayName: Devices
service: { baseUrl: 'http://127.0.0.1:3100/pairing' }
health: { url: 'http://127.0.0.1:3100/pairing/health' }
coreToolGrants:
  - { tool: core.app-operations.complete, scope: write }
  - { tool: core.tokens.issueJobCallback, scope: write }
contributes:
  events:
    - { eventType: app-operation.ended, route: POST /events/operation-ended }
  tools:
    - name: pair-device
      description: Show the user a code that pairs a (simulated) device, and wait until it is entered.
      route: POST /tools/pair-device
      inputSchema:
        type: object
        required: [device]
        properties:
          device: { type: string, minLength: 1, maxLength: 100, description: The device's name. }
