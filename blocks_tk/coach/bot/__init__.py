"""The bot: it chooses a move from what a player could see, and makes it by pressing keys."""
