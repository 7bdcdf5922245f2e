"""Opens a model in ONNX Runtime, on the CPU and with no reports to its maker."""

import os
from pathlib import Path
from typing import Any


def session_for(model: Path | bytes, threads: int = 1) -> Any:
    # Its builds report from the moment that they are imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    # A thread that spins while it waits takes its core from the other models.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
