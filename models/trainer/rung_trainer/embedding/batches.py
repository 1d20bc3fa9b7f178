"""Draws the edits of each step."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from .job import Edit, Program

# Of a batch's pairs, so many come from one problem. The edits of one pair are dissimilar ones for the other.
PAIRS_OF_A_PROBLEM = 2
# Slips of one program that are drawn together, so that it is read once for them all.
SLIPS_OF_A_PROGRAM = 3

Key = TypeVar("Key", bound=Hashable)


def grouped(edits: list[Edit], key: Callable[[Edit], Key]) -> dict[Key, list[Edit]]:
    groups = defaultdict(list)
    for edit in edits:
        groups[key(edit)].append(edit)
    return groups


@dataclass(frozen=True)
class Batch:
    programs: list[Program]
    # Those of history come first.
    edits: list[Edit]
    # How many are of history.
    past: int


class Sampler:
    def __init__(self, edits: list[Edit]) -> None:
        by_source = grouped(edits, lambda edit: edit.source)
        self.history = by_source["history"]
        self.by_problem = grouped(self.history, lambda edit: edit.before.problem)
        self.by_transition = grouped(self.history, lambda edit: edit.transition)
        self.leaving = grouped(self.history, lambda edit: edit.before)
        self.reaching = grouped(self.history, lambda edit: edit.after)
        self.derived = grouped(by_source["derived"], lambda edit: edit.before)
        self.slips = list(grouped(by_source["planted"], lambda edit: edit.after).values())

    def partner(self, first: Edit, shuffler: random.Random) -> Edit:
        """A similar edit. One that is alone of its kind takes its author's next or last, which shares a program."""
        similar = [each for each in self.by_transition[first.transition] if each is not first]
        adjacent = self.leaving[first.after] + self.reaching[first.before]
        return shuffler.choice(similar or adjacent or self.by_problem[first.before.problem])

    def past(self, pairs: int, shuffler: random.Random) -> list[Edit]:
        firsts: list[Edit] = []
        while len(firsts) < pairs:
            pool = self.by_problem[shuffler.choice(self.history).before.problem]
            firsts += shuffler.sample(pool, min(PAIRS_OF_A_PROBLEM, len(pool), pairs - len(firsts)))
        return list(dict.fromkeys(firsts + [self.partner(first, shuffler) for first in firsts]))

    def planted(self, programs: int, shuffler: random.Random) -> list[Edit]:
        groups = shuffler.sample(self.slips, min(programs, len(self.slips)))
        return [edit for group in groups for edit in shuffler.sample(group, min(SLIPS_OF_A_PROGRAM, len(group)))]

    def batch(self, pairs: int, planted: int, shuffler: random.Random) -> Batch:
        """Reading a program costs more than writing a script, so every derived edit between those read is taken too."""
        past = self.past(pairs, shuffler)
        drawn = past + self.planted(planted, shuffler)
        programs = dict.fromkeys(program for edit in drawn for program in (edit.before, edit.after))
        derived = [edit for program in programs for edit in self.derived[program] if edit.after in programs]
        return Batch(list(programs), drawn + shuffler.sample(derived, min(len(derived), 2 * len(drawn))), len(past))
