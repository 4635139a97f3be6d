"""The recorded steps of a run, and the player that shows them."""
