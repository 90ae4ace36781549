"""The bytes of a file become passages: a reader for each format makes blocks, and one packer makes passages of them."""

from runtime.knowledge.reading.formats import SUFFIXES, check_name, page_count, passages_of
from runtime.knowledge.reading.limits import Unreadable
from runtime.knowledge.reading.packing import Passage

__all__ = ["SUFFIXES", "Passage", "Unreadable", "check_name", "page_count", "passages_of"]
