"""Teaches the shipped encoders' guards anew, from requests whose moods are known. The rest of each encoder stays.

python -m tools.encoders.guards [NAME]...    such as en-base; by default, all that are shipped
"""

import sys
from dataclasses import replace

from soda.pretraining.guard import learn_guard
from soda.pretraining.settings import PretrainingRecipe
from soda.training.encoder_file import Pretrained
from tools.encoders.recipes import RECIPES, UNSEEN, path_of
from tools.encoders.requests import real_requests


def renew_guard(name: str) -> None:
    encoder, requests = Pretrained.read(path_of(name)), real_requests(RECIPES[name].language)
    guard = learn_guard(encoder, requests, PretrainingRecipe().guard_steps, seed=0, quiet=False)
    replace(encoder, guard=guard).write(path_of(name))


if __name__ == "__main__":
    for name in sys.argv[1:] or RECIPES.keys() - {UNSEEN}:
        renew_guard(name)
