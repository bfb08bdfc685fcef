"""Where a shared server's players meet: admission, the lobby, its tables and talk."""
