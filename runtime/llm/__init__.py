"""The one model adapter: any OpenAI-compatible chat completions server."""
