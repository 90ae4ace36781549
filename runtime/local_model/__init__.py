"""A language model that runs beside the server, through llama.cpp."""
