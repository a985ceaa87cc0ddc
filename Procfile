web: node dist/server.js
