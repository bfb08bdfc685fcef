"""Shared tables over telnet."""
