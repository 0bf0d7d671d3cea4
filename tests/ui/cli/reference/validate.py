"""validate.py SCHEMA LINES: prints why each line of JSON that does not fit the schema fails.

The published schema lets later versions add members. Here none may be left out of it.
"""
import json
import sys

import jsonschema


def close(schema):
    if isinstance(schema, dict):
        if schema.get("type") == "object":
            schema["additionalProperties"] = False
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            close(part)


def refuse(constant):
    raise ValueError(f"{constant} is not JSON")


with open(sys.argv[1], encoding="utf-8") as file:
    published = json.load(file)
jsonschema.Draft202012Validator.check_schema(published)
close(published)
validator = jsonschema.Draft202012Validator(published)
with open(sys.argv[2], encoding="utf-8") as lines:
    for line in lines:
        error = jsonschema.exceptions.best_match(validator.iter_errors(json.loads(line, parse_constant=refuse)))
        if error:
            print(f"{line[:100].strip()}: at {list(error.absolute_path)}: {error.message[:300]}")
