"""The Chinese Emergency Corpus's scheme: a trigger and its elements make an Action."""

from extractors.spans import TagScheme

ROLES = ("trigger", "time", "location", "participant", "object")
TRIGGER_TYPES = ("action", "emergency", "movement", "operation", "perception", "stateChange", "statement")
SCHEME = TagScheme(ROLES)
