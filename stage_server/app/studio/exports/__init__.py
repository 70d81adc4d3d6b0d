"""Queue exports, make each in a process of its own, and keep the finished files."""
