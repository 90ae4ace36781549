"""How well forms read real dialogues, beside a plain single-prompt extraction. See docs/evaluation.md."""
