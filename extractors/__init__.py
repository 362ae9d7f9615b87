"""Text in, typed results out."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it loads. Its own switch comes an event too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
