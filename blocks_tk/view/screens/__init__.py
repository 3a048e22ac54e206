"""How each screen is drawn. Its keys are in the module of that name in `controller/screens`."""
