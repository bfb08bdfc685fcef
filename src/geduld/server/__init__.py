"""Serves the tables over HTTP, WebSocket and telnet."""
