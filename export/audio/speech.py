"""Narration, spoken by a Piper voice."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from fitreel.core.errors import OptionError, OutputError
from fitreel.export.audio.decoding import resampled
from fitreel.export.audio.loudness import SAMPLE_RATE, Samples, audio_frame
from fitreel.export.audio.spoken import in_any_language, in_english

DEFAULT_VOICE = "en_US-ljspeech-medium"
REPOSITORY = "rhasspy/piper-voices"
VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)")
CHOICES = (
    f"Name a voice from https://huggingface.co/{REPOSITORY}, such as {DEFAULT_VOICE}, "
    "or give the path of a Piper .onnx file that has its .onnx.json beside it."
)
SENTENCE_PAUSE = 0.25  # seconds


class Voice:
    def __init__(self, name_or_path: str | Path) -> None:
        if not all(map(find_spec, ("huggingface_hub", "onnx", "piper"))):
            raise OptionError(
                'Narration needs the voice extra. In a clone of fitreel, run: pip install ".[voice]"'
            )
        _turn_off_telemetry()
        from fitreel.export.audio.voice_model import load_voice

        files = _voice_files(str(name_or_path))
        try:
            self._piper = load_voice(*files)
            self._piper.phonemize("0")
        except Exception as error:  # JSON, protobuf, ONNX Runtime and eSpeak share no narrower class
            raise OptionError(f"{name_or_path} cannot be loaded as a voice ({error}). {CHOICES}") from error

    def speak(self, text: str) -> Samples:
        """Mono, at 48 kHz. The same text always gives the same samples."""
        pause = np.zeros(round(SENTENCE_PAUSE * SAMPLE_RATE), np.float32)
        parts = [np.zeros(0, np.float32)]
        for sentence in self._piper.synthesize(self._spoken(text)):
            parts += [resampled([audio_frame(sentence.audio_float_array, sentence.sample_rate)]), pause]
        return np.concatenate(parts)[: -len(pause)]

    def _spoken(self, text: str) -> str:
        if self._piper.config.espeak_voice.partition("-")[0] == "en":
            return in_english(text)
        decimal_comma = self._piper.phonemize("2,000") != self._piper.phonemize("2000")
        return in_any_language(text, "," if decimal_comma else ".")


def _turn_off_telemetry() -> None:
    """Both libraries report on their use by default. ONNX Runtime starts to as it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub.constants
    import onnxruntime

    # A script may have imported either already, and then the variables come too late.
    onnxruntime.disable_telemetry_events()
    huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True


def _voice_files(name: str) -> tuple[Path, Path]:
    """The model and its settings."""
    if Path(name).is_file():
        return Path(name), Path(f"{name}.json")
    parts = VOICE_NAME.fullmatch(name)
    if not parts:
        raise OptionError(f"{name!r} is neither a file nor the name of a voice. {CHOICES}")
    model = "{language}/{locale}/{speaker}/{quality}/{name}.onnx".format(name=name, **parts.groupdict())
    try:
        return _downloaded(model), _downloaded(f"{model}.json")
    except Exception as error:  # the hub passes on the errors of whichever transport it uses
        raise OutputError(
            f"The voice {name} could not be downloaded ({type(error).__name__}). "
            f"Check its name and the network. {CHOICES}"
        ) from error


def _downloaded(file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, file)
    return Path(cached if isinstance(cached, str) else hf_hub_download(REPOSITORY, file))
