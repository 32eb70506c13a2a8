import pytest

from soda.teacher.workers import Workers


@pytest.mark.parametrize("config", ["{}", " ", '{"cluster": {}}', '{"task": {"type": "worker", "index": 0}}'])
def test_a_tf_config_without_a_cluster_is_one_machine(monkeypatch, config):
    monkeypatch.setenv("TF_CONFIG", config)
    workers = Workers()
    assert (workers.count, workers.is_chief) == (1, True)
