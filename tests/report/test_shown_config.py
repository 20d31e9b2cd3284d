from bioglean.report.shown_config import shown_config


def test_machine_values_and_secrets_in_addresses_are_left_out():
    config = {
        "mirror": "/data/corpora",
        "device": "cuda",
        "seeds": [1, 2],
        "glove": {"urls": ["https://ann:hunter2@example.org:8443/glove.zip?token=abc"], "file": "a@b?c"},
    }
    assert shown_config(config) == {
        "seeds": [1, 2],
        "glove": {"urls": ["https://example.org:8443/glove.zip"], "file": "a@b?c"},
    }
