"""`forethought setup`: the one download that Forethought makes."""

import argparse

from backend.models import embeddings, vision


def configure(_parser: argparse.ArgumentParser) -> None:
    pass


def run(_arguments: argparse.Namespace) -> None:
    for model in (embeddings, vision):
        model.fetch()
        print(f"{model.MODEL} is in place.")
