"""The exports of assistants and annotation tools."""
