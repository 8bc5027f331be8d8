"""A run of the workflow: its instances, which steps are due, and what it tells the user."""

import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from orbitcert.bundle import ssh
from orbitcert.bundle.layout import INSTANCE, REPORT
from orbitcert.errors import BadInput
from orbitcert.workflow.paths import INDEX, LOGS, RESULTS, instance_named, locate
from orbitcert.workflow.receipt import STAMPED, set_stamps, stamp_path
from orbitcert.workflow.settings import Settings
from orbitcert.workflow.signer import Signer
from orbitcert.workflow.target import Target

NAME = r"\w[\w .,+=()-]{0,99}"


class Plan:
    """An instance is read when a rule first asks for it, which is before any of its jobs starts.

    A `worker` is a Snakemake started for one job. If that is `on_node`, it reads only the job's bundle.
    """

    def __init__(self, settings: Settings, *, worker: bool = False, on_node: bool = False) -> None:
        self.settings, self.worker, self.on_node = settings, worker, on_node
        self.signer = Signer(settings.signing_key)
        self.due: dict[str, str | None] = {}  # the step from which each bundle is to be made
        self._required: list[str] = []
        self._targets: dict[str, Target] = {}
        self._sources: dict[str, Path] = {}  # by folded name, since some file systems ignore case
        self._configured: list[str] = []
        self._faults: dict[str, str] = {}  # by entry or by name
        self._went_past_faults = False
        for entry in settings.instances:
            with self._noting_fault(entry):
                for source in locate(entry):
                    with self._noting_fault(str(source)):
                        if not source.stem.endswith(".claims"):  # which *.yaml also matches
                            self._configured.append(self.add(source))

    @contextmanager
    def _noting_fault(self, entry: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self._faults[entry] = str(error)

    def add(self, source: Path) -> str:
        """Make an instance file known to the rules, and return the name of its bundle in results/."""
        name = source.stem
        if not re.fullmatch(NAME, name) or name == INDEX.name:
            raise BadInput(f"{source}: name it with at most 100 letters, digits, spaces and `_.,+=()-`")
        if source.resolve().parent == (RESULTS / name).resolve():
            raise BadInput(f"{source}: lies in its own bundle, which a run replaces; move it")
        first = self._sources.setdefault(name.casefold(), source)
        if first.resolve() != source.resolve():
            raise BadInput(f"{source} and {first} would share {RESULTS / name}; rename one")
        return first.stem

    def names(self, keep_going: bool = False) -> list[str]:
        """The configured instances. A bad one raises `BadInput`, unless we can keep going with others."""
        for name in self._configured:
            with self._noting_fault(name):
                self.target(name)
        names = [name for name in dict.fromkeys(self._configured) if name in self._targets]
        if self._faults and not (self.worker or (keep_going and names)):
            raise BadInput("\norbitcert: ".join(self._faults.values()))
        self._went_past_faults = True
        return names

    def require(self, name: str) -> str:
        """Let the exit status depend on this bundle's signature."""
        self._required.append(name)
        return name

    def target(self, name: str) -> Target:
        if name not in self._targets:
            source = RESULTS / name / INSTANCE if self.on_node else self._sources.get(name.casefold())
            target = Target(name, source or instance_named(name), self.settings.formal)
            if not self.worker:
                target.claim_folder()
                self.due[name] = target.stale_step() or (None if self.signer.has_signed(target) else "sign")
                set_stamps(target.bundle, self.due[name])
            self._targets[name] = target
        return self._targets[name]

    def inputs(self, name: str, step: str) -> list[str]:
        """What a job reads, and its stamp if it has one."""
        target = self.target(name)
        reads = {job: files.inputs for job, files in target.steps.items()}
        reads |= {"instance": [], "sign": [file for file in target.names() if file not in target.sources]}
        if step not in reads:
            raise BadInput(f"{target.source}: its bundle, of the kind {target.kind.name}, has no step {step}")
        if step == "instance" and self.worker:
            target.claim_folder()
        stamps = [stamp_path(name, step)] if step in STAMPED else []
        return [*map(str, stamps), *(str(target.bundle / file) for file in reads[step])]

    def notes(self) -> list[str]:
        """What the user should know before the jobs start: what was skipped in a file, and bad instances."""
        due = [target for name, target in self._targets.items() if self.due[name]]
        return [*(f"{target.name}: {note}" for target in due for note in target.notes), *self._complaints()]

    def _complaints(self) -> list[str]:
        return [f"orbitcert: {fault}" for fault in self._faults.values() if self._went_past_faults]

    def outcome(self, name: str) -> str:
        """Why the bundle is not current and signed with this run's key. Empty if it is."""
        target = self.target(name)
        if refusal := target.refusal():
            return refusal
        if self.signer.has_signed(target):
            return ""
        log = LOGS / name / "sign.log"
        refusal = log.read_text(errors="replace").strip() if log.is_file() else ""
        return refusal if refusal not in ("", "signed") else "sign did not finish"

    @cached_property
    def summary(self) -> tuple[int, str]:
        """At the end: the exit status, and a line about each required bundle and each bad instance."""
        outcomes = {name: self.outcome(name) for name in dict.fromkeys(self._required)}
        signed = [RESULTS / name for name, refusal in outcomes.items() if not refusal]
        lines = [f"{bundle.name}: signed and verified: {bundle / REPORT}" for bundle in signed]
        lines += [f"{name}: NOT SIGNED: {refusal}" for name, refusal in outcomes.items() if refusal]
        lines += self._complaints()
        if signed and self.signer.is_own:
            command = [_program(), "verify", signed[0], "--signers", ssh.signers_beside(self.signer.key)]
            lines.append(f"To verify one yourself: {shlex.join(map(str, command))}")
        status = 2 if self._complaints() else int(any(outcomes.values()))
        return status, "\n".join(lines)


def _program() -> str:
    """How the user can start orbitcert, which `make` does not put on their path."""
    script = Path(sys.executable).with_name("orbitcert")
    if shutil.which(script.name) or not script.exists():
        return script.name
    return str(script.relative_to(Path.cwd()) if script.is_relative_to(Path.cwd()) else script)
