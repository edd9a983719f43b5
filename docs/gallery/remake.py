"""Draws the gallery again: python docs/gallery/remake.py"""

from pathlib import Path

import onshell

# A file's name, its task's split and id, and the options that show it.
GALLERY = [
    ("task", "test", "34beaf8d0a272d39", {}),
    ("tree", "test", "532ac6f58988529a", {}),
    ("crossed-box", "test", "ba84bdd9603248f3", {}),
    ("four-point-vertex", "test", "4e655a9919fe557f", {}),
    ("two-crossings", "test", "026a74aa8d2b8a76", {}),
    ("other-layout", "test", "34beaf8d0a272d39", {"layout": 1}),
    ("three-loops-qed", "hard", "32fe819496989b41", {}),
    ("three-loops-qcd", "hard", "5e5acbe463bb11e6", {}),
    ("three-loops-ghosts", "hard", "98d9fc6ffe2b29e0", {}),
    ("sketch-task", "test", "34beaf8d0a272d39", {"view": "sketch"}),
    ("sketch-crossed-box", "test", "ba84bdd9603248f3", {"view": "sketch"}),
    ("sketch-three-loops", "hard", "5e5acbe463bb11e6", {"view": "sketch"}),
]

if __name__ == "__main__":
    for name, split, task_id, options in GALLERY:
        tasks = onshell.load("feynmanbench", split=split, **options)
        image = next(task.image for task in tasks if task.id == task_id)
        Path(__file__).with_name(f"{name}.png").write_bytes(image)
