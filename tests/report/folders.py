"""Run folders with verdicts set by the test, so that every expected figure can be worked out on paper."""

from contextlib import closing

from onshell.runs import Opinion, Reply, Sample, SavedTask
from onshell.runs.writer import RunWriter, begin
from onshell.verdict import Check, Verdict

FAILED = Reply(error="the server answered 500")
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c63f80f0001010100b138f6140000000049454e44ae426082"
)


def scored(score, answer="x", status=None, reason="a reason"):
    status = status or ("correct" if score == 100 else "wrong")
    return Verdict(score, status, reason, {"eed_score": score, "accuracy": int(score == 100)}, answer)


def passing(pattern, modes=()):
    """A FeynmanBench verdict: "11100" passes CP1 to CP3, and "10" is of the text view."""
    marks = dict(zip(("cp1", "cp2", "cp3", "cp4", "cp5")[-len(pattern) :], map(int, pattern), strict=True))
    checks = tuple(Check(n, "pass" if ok else "wrong", "" if ok else f"why {n}") for n, ok in marks.items())
    score = 100 * sum(marks.values()) / len(marks)
    return Verdict(score, "correct" if score == 100 else "wrong", "a reason", marks, "", checks, tuple(modes))


def problem(number, domain="MECHANICS", reference="m g", question="A mass $m$ hangs in gravity $g$."):
    return SavedTask(str(number), f"Solve: {question}", reference, {"domain": domain}, question)


def diagram(number, sector="B1", topology="A1", baseline="10000"):
    reference = f"<answer>\nLEGS\np1: v1\nAMPLITUDE\n{number} \\slashed{{p}}_1\n</answer>"
    tags = {"sector": sector, "topology": topology}
    return SavedTask(f"d{number}", "Read the diagram.", reference, tags, baseline=passing(baseline))


def write_run(path, tasks, model="tiny", planned=None, **settings):
    """`tasks` holds (task, *repeats). A repeat is a verdict, a reply, or (reply, verdict, *labels)."""
    benchmark = "feynmanbench" if tasks and tasks[0][0].baseline else "phybench"
    settings = {"benchmark": benchmark, "model": model, "source": "endpoint", "split": "test"} | settings
    path.mkdir(parents=True)
    run = begin(path, settings, planned or sum(len(repeats) for _, *repeats in tasks))
    with closing(RunWriter(run)) as writer:
        for task, *repeats in tasks:
            task = writer.add_task(task, PNG if task.baseline else None)
            for repeat, given in enumerate(repeats):
                _write_sample(writer, task, repeat, given)
    return run


def _write_sample(writer, task, repeat, given):
    if isinstance(given, Verdict):
        given = (Reply(f"So $\\boxed{{{given.answer}}}$", finish_reason="stop"), given)
    reply, verdict, *opinions = (given, None) if isinstance(given, Reply) else given
    writer.add_reply(task.id, repeat, reply)
    if verdict:
        writer.add_verdict(task, repeat, reply, verdict)
    for judge, labels in enumerate(opinions):
        writer.add_opinion(Sample(task, repeat, reply, verdict), Opinion(f"judge{judge}", labels, "because"))
