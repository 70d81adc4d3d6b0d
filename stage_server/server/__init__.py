"""The HTTP routes for the browser's pages: the player, a person's seat, the lobby and a contest's scoreboard."""
