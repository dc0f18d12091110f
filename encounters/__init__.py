"""The bundled encounters, and the JSON Schema of an encounter file."""
