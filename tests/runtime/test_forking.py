import multiprocessing

import pytest

import soda

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def in_a_fork(work):
    """What `work` returns in a child process, or the message of its SodaError."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def report():
        try:
            sender.send(work())
        except soda.SodaError as error:
            sender.send(str(error))

    child = context.Process(target=report)
    child.start()
    try:
        assert receiver.poll(60), "The child hangs"
        return receiver.recv()
    finally:
        child.kill()
        child.join()


def test_an_export_parses_after_a_fork(parser):
    assert parser.parse("call Anna").intent == in_a_fork(lambda: parser.parse("call Anna").intent) == "call"


def test_a_training_folder_names_the_cure_after_a_fork(trained):
    parser = soda.load(trained)
    assert "'spawn'" in in_a_fork(lambda: parser.parse("call Anna"))
    assert "'spawn'" in in_a_fork(lambda: soda.load(trained).intents)
    assert parser.parse("call Anna").intent == "call"
