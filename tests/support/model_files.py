"""GGUF files that llama.cpp loads: a tiny one that says nonsense, and SmolLM2."""

import json
import os
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

TEMPLATE = Path(__file__).with_name("smollm_tools.jinja").read_text()  # SmolLM2's own template drops `tools`
WIDTH = 32


def write_tiny_model(file, *, architecture="llama", template=TEMPLATE, context=512, change=lambda writer: None):
    words = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    out = gguf.GGUFWriter(file, architecture)
    _describe(out, layers=1, context=context, width=WIDTH, inner=WIDTH, heads=1, kv_heads=1, epsilon=1e-5)
    out.add_tokenizer_model("llama")
    out.add_token_list(words)
    out.add_token_types([gguf.TokenType.UNKNOWN, *[gguf.TokenType.CONTROL] * 2, *[gguf.TokenType.BYTE] * 256])
    if template:
        out.add_chat_template(template)
    change(out)
    out.add_tensor("token_embd.weight", np.zeros((len(words), WIDTH), np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        out.add_tensor(f"blk.0.{name}.weight", np.zeros((WIDTH, WIDTH), np.float32))
    for name in ("blk.0.attn_norm", "blk.0.ffn_norm", "output_norm"):
        out.add_tensor(f"{name}.weight", np.ones(WIDTH, np.float32))
    _write(out)
    return file


def smollm(size="135M"):
    """Converted from the hub's safetensors once, and kept in the user's cache folder."""
    file = user_cache_path("talkloom-tests", ensure_exists=True) / f"SmolLM2-{size}-Instruct-Q8_0.gguf"
    if not file.exists():
        wanted = ["config.json", "tokenizer.json", "model.safetensors"]
        unfinished = file.with_suffix(f".{os.getpid()}.part")
        _convert(Path(snapshot_download(f"HuggingFaceTB/SmolLM2-{size}-Instruct", allow_patterns=wanted)), unfinished)
        unfinished.replace(file)
    return file


def _convert(source, target):
    config, tokenizer = (json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "tokenizer"))
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    out = gguf.GGUFWriter(target, "llama")
    _describe(
        out,
        layers=config["num_hidden_layers"],
        context=config["max_position_embeddings"],
        width=config["hidden_size"],
        inner=config["intermediate_size"],
        heads=heads["q_proj"],
        kv_heads=heads["k_proj"],
        epsilon=config["rms_norm_eps"],
    )
    out.add_rope_freq_base(config["rope_theta"])

    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["id"]: gguf.TokenType.CONTROL for token in tokenizer["added_tokens"] if token["special"]}
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(sorted(vocabulary, key=vocabulary.get))
    out.add_token_types([special.get(number, gguf.TokenType.NORMAL) for number in range(len(vocabulary))])
    out.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)
    out.add_chat_template(TEMPLATE)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in _bfloat16_tensors(source / "model.safetensors"):
        if count := heads.get(name.split(".")[-2]):  # llama.cpp interleaves the two rotary halves
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.F32 if weights.ndim == 1 else gguf.GGMLQuantizationType.Q8_0
        out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    _write(out)


def _bfloat16_tensors(file):
    """NumPy has no such type, so the `safetensors` package would need PyTorch for them."""
    raw = np.memmap(file, np.uint8, "r")
    start = 8 + int(raw[:8].view("<u8")[0])
    for name, entry in json.loads(bytes(raw[8:start])).items():
        if name != "__metadata__":
            first, last = entry["data_offsets"]
            halves = raw[start + first : start + last].view("<u2")
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def _describe(out, layers, context, width, inner, heads, kv_heads, epsilon):
    out.add_block_count(layers)
    out.add_context_length(context)
    out.add_embedding_length(width)
    out.add_feed_forward_length(inner)
    out.add_head_count(heads)
    out.add_head_count_kv(kv_heads)
    out.add_rope_dimension_count(width // heads)
    out.add_layer_norm_rms_eps(epsilon)


def _write(out):
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()
