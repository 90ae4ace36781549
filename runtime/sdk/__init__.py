"""What runs inside a script worker, and the wire format it shares with the server. Imports nothing of the server."""
