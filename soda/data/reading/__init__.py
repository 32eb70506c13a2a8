"""Reads any mix of files, folders and zips into one Dataset.

`paths` finds the files, `detection` tells each one's format, a reader under `formats` hands its sentences, templates
and lists to the `collector`, and that checks them and merges them.
"""

from soda.data.reading.paths import SAMPLE, files_given, read_dataset

__all__ = ["SAMPLE", "files_given", "read_dataset"]
