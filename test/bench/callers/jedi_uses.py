"""Asks Jedi where each mention of the given names leads. Reads and prints JSON; compare.ts runs it."""

import json
import sys
from pathlib import Path

import jedi
import parso

request = json.load(sys.stdin)
names, root = set(request["names"]), Path.cwd()
project = jedi.Project(root, added_sys_path=[str(root / "src")])
pairs = []
for path in request["files"]:
    script = jedi.Script(path=root / path, project=project)
    mentions = parso.parse(Path(path).read_bytes()).get_used_names()
    for mention in (each for name in names for each in mentions.get(name, [])):
        if mention.is_definition() or mention.search_ancestor("import_name", "import_from"):
            continue
        for target in script.goto(*mention.start_pos, follow_imports=True):
            is_own = target.module_path and target.module_path.is_relative_to(root)
            if is_own and target.type in ("function", "property"):
                pairs.append([f"{target.module_path.relative_to(root)}:{target.line}", f"{path}:{mention.line}"])
json.dump(pairs, sys.stdout)
