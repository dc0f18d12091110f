"""`play`: an interactive prompt that runs fights, room after room."""
