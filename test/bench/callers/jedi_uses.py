"""Asks Jedi where each mention of the given names leads. Reads and prints JSON; compare.ts runs it."""

import json
import sys
from pathlib import Path

import jedi

request = json.load(sys.stdin)
names, root = set(request["names"]), Path.cwd()
project = jedi.Project(root, added_sys_path=[str(root / "src")])
pairs = []
for path in request["files"]:
    script = jedi.Script(path=root / path, project=project)
    for mention in script.get_names(all_scopes=True, definitions=False, references=True):
        if mention.name not in names or mention._name.tree_name.search_ancestor("import_name", "import_from"):
            continue
        for target in script.goto(mention.line, mention.column, follow_imports=True):
            if target.module_path and target.module_path.is_relative_to(root):
                pairs.append([f"{target.module_path.relative_to(root)}:{target.line}", f"{path}:{mention.line}"])
json.dump(pairs, sys.stdout)
