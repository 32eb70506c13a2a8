"""ONNX Runtime, imported without its telemetry. Import it from here.

Its official builds otherwise store a device id and a database of events under the home folder, and send them to
Microsoft. The Privacy.md in its package describes both switches below.
"""

import os

from soda.extras import needs_extra

__all__ = ["onnxruntime"]

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the runtime starts
with needs_extra("onnx", "Running an .onnx model"):
    import onnxruntime  # noqa: TID251

# For Windows' own tracing, which ignores the variable, and for a program that imported the runtime before SoDA did.
onnxruntime.disable_telemetry_events()
