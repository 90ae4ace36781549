"""The server's side of script workers: starting, sharing, supervising and retiring them."""
