"""The one model adapter: any OpenAI-compatible server."""
