"""The search of the coach for Konträr's own rules, on a board of its own."""
