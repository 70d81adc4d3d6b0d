"""The `theater` command: it reads options, calls the application, and prints. Each command has a module."""
