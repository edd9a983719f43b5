"""What a report costs: CPU a sample, peak memory, and the time until its page answers in a browser.

python -m benchmarks.report
"""

import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from onshell.runs import Reply
from tests.report.chromium import find_chromium, launch
from tests.report.folders import diagram, passing, problem, scored, write_run

STEP = "The energy is conserved, so $E_{%d} = \\frac{1}{2} m v_0^2 + m g h$ holds at every height.\n"
QUESTION = "A bead of mass $m$ slides from the height $h$ at the speed $v_0$, in gravity $g$. "
FILTER = "() => { const t = performance.now(); setFilters({status: 'wrong'}); return performance.now() - t; }"
MEASURE = """
import resource, sys, time
from onshell.report import write_report
from onshell.runs import Run
start = time.process_time()
write_report(Run.open(sys.argv[1]))
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def samples(benchmark, count, length):
    """Every task is a new one, which is the costly case."""
    chance = random.Random(count)
    reply = Reply("".join(STEP % step for step in range(length // len(STEP))))
    for n in range(count):
        if benchmark == "phybench":
            task = problem(
                n, f"domain {n % 6}", rf"\sqrt{{v_0^2 + {n + 1} g h}}", f"{QUESTION * 12}Case {n}."
            )
            yield task, (reply, scored(chance.choice([0, 100, chance.randrange(600) / 10])))
        else:
            yield (
                diagram(n, f"B{n % 6 + 1}", f"A{n % 5 + 1}"),
                (reply, passing(f"{chance.getrandbits(5):05b}")),
            )


def in_browser(page_path):
    with sync_playwright() as driver:
        page = launch(driver).new_page(offline=True)
        start = time.perf_counter()
        page.goto(page_path.as_uri(), wait_until="commit")
        page.wait_for_selector("#detail .top", timeout=0)
        usable = time.perf_counter() - start
        page.wait_for_load_state(timeout=0)
        loaded = time.perf_counter() - start
        filtering = page.evaluate(FILTER)
    return f"usable in {usable:.1f} s, loaded in {loaded:.1f} s, filters in {filtering:.0f} ms"


def write_folder(path, benchmark, count, length):
    write_run(path, list(samples(benchmark, count, length)))


def main():
    for benchmark in ("phybench", "feynmanbench"):
        for count, length in ((2_000, 2_000), (20_000, 2_000), (10_000, 20_000)):
            with TemporaryDirectory() as folder:
                run = Path(folder, "run")
                with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts at its parent's
                    pool.submit(write_folder, run, benchmark, count, length).result()
                seconds, peak = map(
                    float, subprocess.check_output([sys.executable, "-c", MEASURE, run]).split()
                )
                page = run / "report.html"
                print(
                    f"{benchmark}, {count:,} replies of {length:,} characters: "
                    f"{1000 * seconds / count:.2f} ms a sample, peak {peak / 1024:.0f} MB, "
                    f"page {page.stat().st_size / 1e6:.0f} MB",
                    flush=True,
                )
                if length > 2_000 and find_chromium():
                    print(f"  {in_browser(page)}")


if __name__ == "__main__":
    main()
