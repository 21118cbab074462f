"""A Piper voice that needs no download."""

import json

import onnx
import piper

# Has a real voice's inputs and source of noise. Each phoneme becomes 10 ms of its own level, plus hiss.
STAND_IN = """
<ir_version: 8, opset_import: ["" : 15]>
voice (int64[1, N] input, int64[1] input_lengths, float[3] scales) => (float[1, M] output) {
    repeats = Constant <value = int64[2] {1, 220}> ()
    phonemes = Cast <to = 1> (input)
    held = Tile (phonemes, repeats)
    hiss = RandomNormalLike (held)
    output = Add (held, hiss)
}
"""


def stand_in(folder, language="en-us"):
    model = folder / f"{language}.onnx"
    onnx.save(onnx.parser.parse_model(STAND_IN), model)
    settings = {
        "num_symbols": 256,
        "num_speakers": 1,
        "audio": {"sample_rate": 22_000},
        "espeak": {"voice": language},
        "phoneme_id_map": piper.phoneme_ids.DEFAULT_PHONEME_ID_MAP,
    }
    model.with_suffix(".onnx.json").write_text(json.dumps(settings))
    return model
