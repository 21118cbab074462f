import shutil
import sys

import huggingface_hub
import numpy as np
import pytest
from sample_voice import stand_in

from fitreel.core.errors import FitreelError
from fitreel.export.audio.speech import DEFAULT_VOICE, Voice


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return stand_in(tmp_path_factory.mktemp("voice"))


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Stands in for the hub: files put in this folder are the ones it has. Lists what it is asked for."""
    asked = []

    def download(repository, file):
        asked.append((repository, file))
        return str((tmp_path / file.rpartition("/")[2]).resolve(strict=True))

    def cached(repository, file):
        return str(tmp_path / file.rpartition("/")[2]) if (repository, file) in asked else None

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    return asked


def test_the_same_words_give_the_same_samples_whatever_came_before(model):
    first, second = Voice(model), Voice(str(model))
    second.speak("Something else.")
    samples = first.speak("Downhill.")
    assert np.array_equal(samples, second.speak("Downhill."))
    assert (samples.dtype, samples.ndim) == (np.float32, 1)
    assert len(samples) % 480 == 0  # whole phonemes, at 48 kHz


def test_symbols_are_said_as_words(model):
    voice = Voice(model)
    assert np.array_equal(voice.speak("−3 °F"), voice.speak("minus three degrees Fahrenheit"))
    assert not np.array_equal(voice.speak("−3 °F"), voice.speak("3 °F"))


def test_a_german_voice_reads_the_runs_numbers_in_german(tmp_path, model):
    voice = Voice(stand_in(tmp_path, "de"))
    assert np.array_equal(voice.speak("1.25"), voice.speak("1,25"))
    assert np.array_equal(voice.speak("12,345"), voice.speak("12345"))


def test_sentences_have_a_pause_between_them_and_no_words_have_no_sound(model):
    voice = Voice(model)
    assert len(voice.speak("Up. Down.")) > len(voice.speak("Up.")) + len(voice.speak("Down.")) + 4800
    assert len(voice.speak(" ")) == 0


def test_a_named_voice_is_downloaded_once(hub, tmp_path, model):
    for suffix in "", ".json":
        shutil.copy(f"{model}{suffix}", tmp_path / f"{DEFAULT_VOICE}.onnx{suffix}")
    assert np.array_equal(Voice(DEFAULT_VOICE).speak("Up."), Voice(DEFAULT_VOICE).speak("Up."))
    file = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
    assert hub == [("rhasspy/piper-voices", file), ("rhasspy/piper-voices", f"{file}.json")]


@pytest.mark.parametrize(
    ("name", "cause"), [(DEFAULT_VOICE, "could not be downloaded"), ("gone.onnx", "neither a file nor")]
)
def test_a_voice_that_cannot_be_had_names_the_remedy(hub, name, cause):
    with pytest.raises(FitreelError, match=rf"{cause}.*give the path of a Piper"):
        Voice(name)


@pytest.mark.parametrize("suffix", [".onnx", ".onnx.json"])
def test_a_damaged_voice_is_refused(tmp_path, suffix):
    model = stand_in(tmp_path)
    model.with_suffix(suffix).write_text("damaged")
    with pytest.raises(FitreelError, match="cannot be loaded as a voice"):
        Voice(model)


def test_a_missing_extra_says_how_to_install_it(monkeypatch, model):
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(FitreelError, match=r"\.\[voice\]"):
        Voice(model)
