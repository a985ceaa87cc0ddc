services:
  - type: web
    name: nsnipes
    runtime: node
    # The free plan has no disk.
    plan: starter
    buildCommand: npm ci --include=dev --ignore-scripts && npm run build && npm prune --omit=dev
    startCommand: node dist/server.js
    healthCheckPath: /healthz
    # Render refuses maxShutdownDelaySeconds beside a disk. Its default, 30 s, is enough.
    disk:
      name: scores
      mountPath: /var/data
      sizeGB: 1
    envVars:
      - key: NODE_VERSION
        value: "24"
      - key: DATA_DIR
        value: /var/data
      - key: CLIENT_IP_HEADER
        value: CF-Connecting-IP
