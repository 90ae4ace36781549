"""Which embedding model serves a language, and where its files are."""

import os
from dataclasses import dataclass
from pathlib import Path

from runtime.bot.model import Language
from runtime.matching.thresholds import ENGLISH_MINILM, MULTILINGUAL_MINILM, Thresholds

SETTING = "TALKLOOM_EMBEDDING_MODEL"
# For English, the English model is both more accurate than the multilingual one and much smaller.
DEFAULTS: dict[Language, str] = {
    "en": "Xenova/all-MiniLM-L6-v2",
    "de": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
ONNX_FILES = ("onnx/model.onnx", "model.onnx", "model_optimized.onnx")
ANSWER_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    folder: Path
    file: str

    @property
    def thresholds(self) -> Thresholds:
        """A model that has not been measured gets the stricter ones."""
        return ENGLISH_MINILM if _is_english_minilm(self.name) else MULTILINGUAL_MINILM


def model_for(language: Language, setting: str) -> str | None:
    if setting.lower() == "off":
        return None
    unfit = language != "en" and _is_english_minilm(setting)  # on German, it starts more wrong flows than n-grams do
    return setting if setting and not unfit else DEFAULTS[language]


def _is_english_minilm(name: str) -> bool:
    return "all-minilm-l6-v2" in Path(name).name.lower()


def in_folder(name: str) -> Source | None:
    """None if the name is one for the model hub."""
    folder = Path(name).expanduser()
    if not (folder.is_dir() or folder.is_absolute() or name.startswith(".")):
        return None
    for file in ONNX_FILES:
        if (folder / file).is_file():
            return Source(name, folder, file)
    raise FileNotFoundError(f"the folder holds none of {', '.join(ONNX_FILES)}")


def download(repository: str, files: tuple[str, ...], folder: Path) -> None:
    """File by file, on the calling thread: fastembed's own download sleeps between tries, and blocks the exit."""
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # its native threads would outlive the interpreter
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # Unlike a download, this fails at once when there is no network.
    revision = get_hf_file_metadata(hf_hub_url(repository, files[0]), timeout=ANSWER_SECONDS).commit_hash
    disable_progress_bars()
    optional = ("config.json", "special_tokens_map.json")
    # The ONNX file comes last, so a folder that has it is complete.
    for file in (*optional, "tokenizer.json", "tokenizer_config.json", *reversed(files)):
        try:
            hf_hub_download(repository, file, revision=revision, local_dir=folder)
        except RemoteEntryNotFoundError:
            if file not in optional:
                raise
