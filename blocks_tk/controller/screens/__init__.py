"""One module for each screen: its state and its keys. The view draws it."""
