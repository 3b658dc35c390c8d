"""The server: settings, start-up, WebSocket routes, middleware and static assets."""
