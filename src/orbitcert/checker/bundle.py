"""Reads a bundle's files, and confirms the digests that chain them. Only fixed names are ever opened."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from .answer import FORMATS, Answer, Rejected, require
from .files import MOST_BYTES, Folder, Zip
from .shapes import Record, one_of, parse

DEEPEST = 16


class Bundle:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.code: str = Answer._field_defaults["code"]
        self.digests: dict[str, str] = {}
        self.artifacts: dict[str, Record] = {}

    @cached_property
    def files(self) -> Folder | Zip:
        return Zip(self.path) if self.path.is_file() else Folder(self.path)

    def has(self, name: str) -> bool:
        return self.files.has(name)

    def read(self, name: str) -> bytes:
        content = self.files.read(name)
        require(len(content) <= MOST_BYTES, "too_large", f"{name} has over {MOST_BYTES} bytes")
        self.digests[name] = sha256(content).hexdigest()
        return content

    def load(self, name: str) -> Any:
        try:
            text = self.read(name).decode()
            require(quick_to_read(text), "too_large", f"{name} has too many values, or too many long numbers")
            return from_json(text) if name.endswith(".json") else from_yaml(text)
        except RecursionError as error:
            raise Rejected("too_large", f"{name} is nested too deeply") from error
        except (ValueError, yaml.YAMLError) as error:
            raise Rejected("malformed", f"{name}: {str(error)!a:.200}") from error

    def artifact(self, stage: str) -> Record:
        """Each file is read once, so the bytes that are checked are those that were hashed."""
        if stage not in self.artifacts:
            shape = {"format": one_of(*FORMATS), "stage": one_of(stage), "code": str}
            content = self.load(f"{stage}.json")
            self.artifacts[stage] = parse(shape | {"inputs": dict, "result": dict}, content, stage)
        return self.artifacts[stage]

    def open(self) -> Any:
        """The instance, provided that the bundle claims a theorem about it."""
        found = self.has("instance.yaml") or self.has("theorem.json")
        require(found, "no_bundle", "expected a folder with instance.yaml, such as an archive's bundle/")
        theorem = self.artifact("theorem")
        require(bool(re.fullmatch("[0-9a-f]{64}", theorem.code)), "malformed", "theorem.code is no digest")
        self.code = theorem.code
        instance = parse(dict, self.load("instance.yaml"), "instance.yaml")
        instance.pop("description", None)  # its author's words, on which nothing rests
        verdict = parse(str, theorem.result.get("verdict"), "theorem.verdict")
        require(verdict == "proved", "not_proved", f"the bundle's verdict is {verdict[:40]!a}")
        return instance

    def results(self, stages: dict[str, tuple[list[str], Any]], hypotheses: dict[str, str]) -> Record:
        """Each stage's result. `stages` says, in order, what each reads and what its shape is."""
        results = {}
        for stage, (reads, shape) in stages.items():
            artifact = self.artifact(stage)
            names = ["instance.yaml", *(f"{earlier}.json" for earlier in reads)]
            for name in names:
                same = artifact.inputs.get(name) == self.digests[name]
                require(same, "digest", f"{stage}.json was not made from this {name}")
            require(len(artifact.inputs) == len(names), "digest", f"{stage}.json names an unknown input")
            require(artifact.code == self.code, "digest", f"{stage}.json and theorem.json differ in code")
            if stage == "theorem":
                shape = shape | {"verdict": str, "hypotheses": list, "obstacles": list}
            results[stage] = parse(shape, artifact.result, stage)
        listed = [{"name": name, "stage": stage, "status": "proved"} for name, stage in hypotheses.items()]
        complete = results["theorem"].hypotheses == listed and not results["theorem"].obstacles
        require(complete, "not_proved", "theorem.json does not list every hypothesis as proved")
        return Record(**results)

    def spelled(self, key: str) -> str:
        """An enclosure of the theorem, in the bundle's own digits."""
        return "[{lower}, {upper}]".format_map(self.artifact("theorem").result[key])


def confirm_conclusions(theorem: Record, **proved: Any) -> None:
    for key, value in proved.items():
        require(getattr(theorem, key) == value, "conclusion", f"theorem.{key} is not what was proved")


def quick_to_read(text: str) -> bool:
    """Each value comes with one of these marks, and reading a number takes the square of its length."""
    marks = sum(map(text.count, ",\n\r[{"))
    lengths = (len(digits[0]) for digits in re.finditer("(?<![0-9])[0-9]{100,}", text))
    return marks <= 500_000 and sum(length**2 for length in lengths) <= 3 * 10**10


def from_json(text: str) -> Any:
    return json.loads(text, object_pairs_hook=mapping, parse_float=inexact, parse_constant=inexact)


def from_yaml(text: str) -> Any:
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    next(events)  # the stream's start
    documents = entries(events, 0)
    if len(documents) != 1:
        raise ValueError("it is not one document")
    return documents[0][0]


def mapping(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    if len({key for key, _ in pairs if isinstance(key, str)}) < len(pairs):
        raise ValueError("a key is repeated, or is not text")
    return dict(pairs)


def inexact(text: str) -> None:
    raise ValueError(f"{text[:40]} is a float")


def entries(events: Iterator[Any], depth: int) -> list[Any]:
    """The YAML values up to the end of the current collection. Every scalar stays text."""
    if depth > DEEPEST:
        raise RecursionError
    values: list[Any] = []
    for event in events:
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            raise ValueError("anchors and tags are not allowed")
        if isinstance(event, yaml.ScalarEvent):
            values.append(event.value)
        elif isinstance(event, yaml.MappingStartEvent):
            flat = entries(events, depth + 1)
            values.append(mapping(list(zip(flat[::2], flat[1::2], strict=True))))
        elif isinstance(event, yaml.SequenceStartEvent | yaml.DocumentStartEvent):
            values.append(entries(events, depth + 1))
        else:
            break
    return values
