"""The browser's front end: the player, the seat, the lobby and the scoreboard. Requests in, pages out."""
