"""Problems whose answers a server can work out: problem n has the answer (n + 1) m g."""

import json
import re


def write_problems(path, count):
    rows = (
        {
            "id": n,
            "tag": "MECHANICS" if n % 2 else "OPTICS",
            "content": f"Problem {n}: what do {n + 1} blocks of mass $m$ weigh in the field $g$?",
            "solution": "Add the weights.",
            "answer": f"{n + 1} m g",
        }
        for n in range(1, count + 1)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def number(request):
    return int(re.search(r"Problem (\d+)", request.text)[1])


def right(request):
    return rf"They weigh \boxed{{{number(request) + 1} g m}}."


def asked(server):
    return sorted(map(number, server.requests))


def except_for(responses):
    """Answers rightly, but for the problems that have a response of their own."""
    return lambda request: responses.get(number(request)) or right(request)


def at_first(*responses):
    """Gives these responses in turn, and then answers rightly."""
    left = iter(responses)
    return lambda request: next(left, None) or right(request)
