"""Internal. HTTP and WebSocket for the page in `static`. See docs/protocol.md."""
