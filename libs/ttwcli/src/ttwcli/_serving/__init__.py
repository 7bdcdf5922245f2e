"""Serves a council's local models with ONNX Runtime, behind the OpenAI chat interface."""
