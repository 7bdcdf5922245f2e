"""NATS, settings, telemetry and the life cycle of a service."""
