"""What every screen is drawn with: the Canvas, text, colours, cells and widgets."""
