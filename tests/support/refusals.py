"""What real servers refuse. Each function takes a request's path and body, and returns the error, if any."""

import re
from itertools import takewhile

TOOLS_WITH_REASONING = {
    "message": "Function tools with reasoning_effort are not supported for it in /v1/chat/completions. "
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    "param": "reasoning_effort",
}


def anywhere(path, body):
    if empty := [key for key, value in body.items() if value is None]:
        return f"Invalid type for '{empty[0]}': got null."
    if "tool_choice" in body and not body.get("tools"):
        return "'tool_choice' is only allowed when 'tools' are specified."
    if "'opaque':" in repr(body):
        return "Unknown parameter: 'opaque'."
    for tool in body.get("tools", ()):
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", tool.get("function", tool)["name"]):
            return "Invalid function name."
    return _in_responses(body) if path == "/responses" else _in_messages(body["messages"])


def _in_messages(messages):
    if any(message["role"] in ("system", "developer") for message in messages[1:]):
        return "System message must be at the beginning."
    results = 0
    for index, message in enumerate(messages):
        if calls := message.get("tool_calls"):
            answers = list(takewhile(lambda later: later["role"] == "tool", messages[index + 1 :]))
            results += len(answers)
            if sorted(call["id"] for call in calls) != sorted(answer["tool_call_id"] for answer in answers):
                return "An assistant message with 'tool_calls' must be followed by a tool message for each."
    if results != sum(message["role"] == "tool" for message in messages):
        return "A message with role 'tool' must be a response to a preceding message with 'tool_calls'."
    return None


def _in_responses(body):
    """By the SDK's own types."""
    from openai.types.responses import FunctionTool
    from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

    if unknown := body.keys() - ResponseCreateParamsStreaming.__annotations__.keys():
        return f"Unknown parameter: {unknown}."
    for tool in body.get("tools", ()):
        FunctionTool.model_validate(tool)
    if body.get("max_output_tokens", 16) < 16:
        return "Invalid 'max_output_tokens': integer below minimum value."
    kinds = ("function_call", "function_call_output")
    made, answered = ([item["call_id"] for item in body["input"] if item.get("type") == kind] for kind in kinds)
    if made != answered:
        return "No tool output found for function call."
    if any(item.get("type") == "reasoning" and not item.get("encrypted_content") for item in body["input"]):
        return "Item not found. Items are not persisted when `store` is set to false."
    return None


def reasoning_model(path, body):
    """As GPT-5.6."""
    reasons = body.get("reasoning_effort") != "none"
    if "max_tokens" in body:
        message = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens'."
        return {"message": message, "param": "max_tokens"}
    if reasons and "tools" in body and path == "/chat/completions":
        return TOOLS_WITH_REASONING
    if reasons and "temperature" in body:
        return {"message": "Unsupported value: 'temperature' does not support that value.", "param": "temperature"}
    return None


def always_reasoning_model(path, body):
    """As gpt-6-astra."""
    if body.get("reasoning_effort") == "none":
        message = "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
        return {"message": message, "param": "reasoning_effort"}
    return reasoning_model(path, body)


def vllm_without_parser(path, body):
    if "tools" in body:
        return '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'
    return None


def gemini(path, body):
    for call in (call for message in body["messages"] for call in message.get("tool_calls", ())):
        if not call.get("extra_content", {}).get("google", {}).get("thought_signature"):
            return "Function call is missing a thought_signature in functionCall parts."
    return 'Invalid JSON payload received. Unknown name "store": Cannot find field.' if "store" in body else None


def deepseek(path, body):
    if body.get("tool_choice") == "required":
        return "Thinking mode does not support this tool_choice"
    if "response_format" in body:
        return "This response_format type is unavailable now"
    if any("tool_calls" in message and not message.get("reasoning_content") for message in body["messages"]):
        return "The `reasoning_content` in the thinking mode must be passed back to the API."
    return None


def llama_cpp(context_size, characters_per_token=4):
    def refuses(path, body):
        tokens = sum(len(message["content"]) for message in body["messages"]) // characters_per_token
        if tokens > context_size:
            return f"request ({tokens} tokens) exceeds the available context size ({context_size} tokens)"
        return None

    return refuses
