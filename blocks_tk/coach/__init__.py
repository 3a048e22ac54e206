"""The bot and the review. They read the model and never restate its rules."""
