"""Finds a sentence-embedding model's files, on the hub or in a folder, and reads its settings."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from blogkin.errors import InputError, import_extra

_MAKERS = "sentence-transformers"  # whose models go by a bare name
# Where a model has an int8 graph, which is smaller and faster. The settings stay the makers'.
_INT8_GRAPHS = {
    f"{_MAKERS}/all-MiniLM-L6-v2": ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
}
_GRAPHS = ("onnx/model.onnx", "model.onnx")
_POOLINGS = {"mean_tokens": "mean", "cls_token": "cls", "max_tokens": "max", "lasttoken": "last"}
_MOST_TOKENS = 128  # in one window: a post's opening gives its subject

# Gives the first of some files that a model has.
Finder = Callable[[Sequence[str]], Path | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Model:
    """`pooling` is None if the model names none. `stamp` changes whenever its files do."""

    name: str
    graph: Path
    tokenizer: Path
    pooling: str | None
    tokens: int
    lower_case: bool
    has_more_layers: bool  # after pooling
    english_only: bool  # as far as is known
    stamp: tuple[int, ...]

    @property
    def identity(self) -> dict[str, object]:
        """What a text's vector depends on. Two names for the same files share their vectors."""
        return {**asdict(self), "name": None}


def find_model(name: str) -> Model:
    """A folder of that name, or else the hub's model, which is downloaded once."""
    folder = Path(name).expanduser()
    if name and folder.is_dir():
        find: Finder = partial(_in_folder, folder.resolve())
        lack = f"The folder {folder} has no {{}}. Export the model to ONNX, with its tokenizer."
    elif name.startswith((".", "~")) or folder.is_absolute() or folder.is_file():
        raise InputError(f"There is no such folder as {name}. Give `model=` the model's folder.")
    else:
        repository = name if "/" in name else f"{_MAKERS}/{name}"
        find = partial(_on_hub, repository)
        lack = (
            f"Cannot get {{}} of {repository} from the Hugging Face hub. Check the name and the "
            "connection, and that the model has an ONNX export; or give `model=` a folder."
        )
    files = []
    for choices in (("tokenizer.json",), _GRAPHS):
        if (file := find(choices)) is None:
            raise InputError(lack.format(choices[0]))
        files.append(file)
    try:
        return _described(name, files[0], files[1], find)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(
            f"The settings of the model {name} cannot be used ({error}). "
            "Download it again, or choose another model."
        ) from error


def _described(name: str, tokenizer: Path, graph: Path, find: Finder) -> Model:
    def read(file: str) -> Any:
        path = find([file])
        return json.loads(path.read_bytes()) if path else {}

    layers = {layer["type"].rpartition(".")[2]: layer["path"] for layer in read("modules.json")}
    own = read("sentence_bert_config.json") if layers else {}
    tokens = own.get("max_seq_length") or read("tokenizer_config.json").get("model_max_length")
    pooling = _pooling(read(f"{layers['Pooling']}/config.json")) if "Pooling" in layers else None
    stats = graph.stat(), tokenizer.stat()
    return Model(
        name=name,
        graph=graph,
        tokenizer=tokenizer,
        pooling=pooling,
        tokens=int(min(tokens or _MOST_TOKENS, _MOST_TOKENS)),
        lower_case=bool(own.get("do_lower_case")),
        has_more_layers=bool(layers.keys() - {"Transformer", "Pooling", "Normalize"}),
        english_only=name.removeprefix(f"{_MAKERS}/").startswith("all-")
        and not Path(name).is_dir(),
        stamp=tuple(number for stat in stats for number in (stat.st_size, stat.st_mtime_ns)),
    )


def _pooling(settings: dict[str, Any]) -> str:
    prefix = "pooling_mode_"
    flags = [key.removeprefix(prefix) for key, on in settings.items() if prefix in key and on]
    named = str(settings.get("pooling_mode") or " and ".join(flags))
    if (pooling := _POOLINGS.get(named, named)) not in _POOLINGS.values():
        raise ValueError(f"pooling must be by mean, first, last or maximum, not {named!r}")
    return pooling


def _in_folder(folder: Path, files: Sequence[str]) -> Path | None:
    return next((folder / file for file in files if (folder / file).is_file()), None)


def _on_hub(repository: str, files: Sequence[str]) -> Path | None:
    try:
        import_extra("huggingface_hub.utils", "semantic").validate_repo_id(repository)
    except ValueError:
        return None
    int8 = _INT8_GRAPHS.get(repository) if files is _GRAPHS else None
    return (int8 and _downloaded([int8])) or _downloaded([(repository, file) for file in files])


def _downloaded(places: Sequence[tuple[str, str]]) -> Path | None:
    """One of some files, each a repository and a path. The hub is asked only if none is cached."""
    hub = import_extra("huggingface_hub", "semantic")
    cached = {place: hub.try_to_load_from_cache(*place) for place in places}
    if found := next((path for path in cached.values() if isinstance(path, str)), None):
        return Path(found)
    for place in places:
        if cached[place] is None:  # else it is known not to exist
            try:
                return Path(hub.hf_hub_download(*place))
            except Exception:  # the hub's errors and its HTTP client's share no root
                continue
    return None
