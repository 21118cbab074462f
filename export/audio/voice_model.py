"""Loads a Piper voice so that it says the same words the same way every time. Needs the voice extra."""

import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx.helper import make_node
from onnx.numpy_helper import from_array
from piper import PiperConfig, PiperVoice

NOISE_LENGTH = 1_000_003  # about a minute's worth, and prime, so that no two channels line up
# Piper's own settings suit an audiobook. Digits and single letters are heard better a little slower and steadier.
DELIBERATENESS = 1.15
STEADINESS = 0.75


def load_voice(model_file: Path, settings_file: Path) -> PiperVoice:
    settings = PiperConfig.from_dict(json.loads(settings_file.read_bytes()))
    settings.length_scale *= DELIBERATENESS
    settings.noise_scale *= STEADINESS
    model = onnx.load_model_from_string(model_file.read_bytes())
    _fix_noise(model.graph)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each core has a worker of its own
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    return PiperVoice(session, settings)


def _fix_noise(graph: onnx.GraphProto) -> None:
    """Makes the model read its noise from a table.

    Without noise a voice is flat, and ONNX Runtime can be seeded only by loading the model again, which
    takes longer than a sentence does to say.
    """
    constants: dict[str, np.ndarray] = {
        "noise": np.random.default_rng(0).standard_normal(NOISE_LENGTH, np.float32),
        "noise.length": np.array(NOISE_LENGTH, np.int64),
        "noise.first": np.array(0, np.int64),
        "noise.step": np.array(1, np.int64),
    }
    graph.initializer.extend(from_array(value, name) for name, value in constants.items())
    nodes: list[onnx.NodeProto] = []
    for node in graph.node:
        nodes += (
            _table_lookup(node.input[0], node.output[0]) if node.op_type == "RandomNormalLike" else [node]
        )
    del graph.node[:]
    graph.node.extend(nodes)


def _table_lookup(like: str, result: str) -> list[onnx.NodeProto]:
    size, counted, places, values, shape = (f"{result}.{step}" for step in range(5))
    return [
        make_node("Size", [like], [size]),
        make_node("Range", ["noise.first", size, "noise.step"], [counted]),
        make_node("Mod", [counted, "noise.length"], [places]),
        make_node("Gather", ["noise", places], [values]),
        make_node("Shape", [like], [shape]),
        make_node("Reshape", [values, shape], [result]),
    ]
