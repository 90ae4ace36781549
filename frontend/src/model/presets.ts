/** The usual addresses of well-known servers. Choosing one only fills in the field. */
export const PRESETS = [
  { name: "OpenAI", url: "https://api.openai.com/v1" },
  { name: "Ollama", url: "http://localhost:11434/v1" },
  { name: "llama.cpp", url: "http://localhost:8080/v1" },
  { name: "vLLM", url: "http://localhost:8000/v1" },
  { name: "OpenRouter", url: "https://openrouter.ai/api/v1" },
];
