"""Texts to vectors, with ONNX Runtime."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from blogkin.compute.sparse import Array, unit_rows
from blogkin.errors import InputError, import_extra
from blogkin.friends.semantic.model import Model

ENCODING = 2  # raise this whenever a change here changes a text's vector
_POOLED = "sentence_embedding"


class Excerpt(NamedTuple):
    """The start of a text, of which at most `windows` of the model's windows are read."""

    text: str
    windows: int = 1


def embed(excerpts: Sequence[Excerpt], model: Model) -> Array:
    """Excerpts × dimensions: unit vectors, in the half precision in which they are cached."""
    encoder = load_encoder(model)
    return unit_rows(np.stack([encoder.vector(each) for each in excerpts])).astype(np.float16)


@lru_cache(2)
def load_encoder(model: Model) -> "Encoder":
    return Encoder(model)


class Encoder:
    """Runs each window alone and on one thread, so that its vector depends on nothing else.

    An int8 model scales its activations by the whole batch's range, so even a batch of equal
    lengths would change each text's vector. On one thread, batches are no faster.
    """

    def __init__(self, model: Model) -> None:
        runtime = import_extra("onnxruntime", "semantic")
        tokenizers = import_extra("tokenizers", "semantic")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        self.model = model
        try:
            editable = tokenizers.Tokenizer.from_file(model.tokenizer)
            editable.truncation = editable.padding = None
            self.tokenizer = editable.compile()
            self.session = runtime.InferenceSession(model.graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # neither library has a root of its own
            raise self._unusable(error) from error
        framed, bare = self.tokenizer.encode("a").ids, self._tokens("a")
        start = framed.index(bare[0])
        self.opening, self.closing = framed[:start], framed[start + len(bare) :]
        self.room = max(model.tokens - len(self.opening) - len(self.closing), 1)
        self.inputs = [each.name for each in self.session.get_inputs()]
        outputs = [each.name for each in self.session.get_outputs()]
        self.output = _POOLED if _POOLED in outputs else outputs[0]
        if model.has_more_layers and self.output != _POOLED:
            raise self._unusable("its ONNX graph lacks the layers that follow pooling")

    def windows(self, excerpt: Excerpt) -> list[list[int]]:
        """The tokens that are read, in equal parts that each fit the model."""
        tokens = np.array(self._tokens(excerpt.text)[: self.room * excerpt.windows], np.int64)
        parts = np.array_split(tokens, max(ceil(len(tokens) / self.room), 1))
        return [[*self.opening, *part.tolist(), *self.closing] for part in parts]

    def cuts(self, excerpt: Excerpt) -> bool:
        """Whether some of the text is left unread."""
        return len(self._tokens(excerpt.text)) > self.room * excerpt.windows

    def vector(self, excerpt: Excerpt) -> Array:
        pooled = [self._pooled(window) for window in self.windows(excerpt)]
        total: Array = unit_rows(np.stack(pooled)).sum(axis=0)
        return total

    def _tokens(self, text: str) -> list[int]:
        """A post that says "[SEP]" gets those letters, and not the model's own mark."""
        text = text.lower() if self.model.lower_case else text
        encoded = self.tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        return list(encoded.ids)

    def _pooled(self, window: list[int]) -> Any:
        tokens = np.array([window], np.int64)
        known = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
            "position_ids": np.arange(len(window), dtype=np.int64)[None],
        }
        feed = {name: known[name] for name in self.inputs if name in known}
        try:
            states = self.session.run([self.output], feed)[0][0].astype(np.float32)
        except Exception as error:
            raise self._unusable(error) from error
        if states.ndim == 1:
            return states
        if self.model.pooling in ("cls", "last"):
            return states[0 if self.model.pooling == "cls" else -1]
        return states.max(axis=0) if self.model.pooling == "max" else states.mean(axis=0)

    def _unusable(self, cause: object) -> InputError:
        return InputError(
            f"The model {self.model.name} cannot embed text with {self.model.graph} "
            f"({' '.join(str(cause).split())}). Download it again, or choose another model."
        )
